package game

import "pbem.example/judge/internal/wording"

// NeedsSecond refuses an operation by which a master who plays could gain. It
// can be tried again with [Actor.Seconded] once one of [Actor.Seconds] agrees.
const NeedsSecond wording.Reason = "second.asked"

// Why someone may not do a thing at all.
const (
	NotAMember     wording.Reason = "denied.stranger"
	NotEntitled    wording.Reason = "denied"
	NotStarted     wording.Reason = "denied.forming"
	AlreadyStarted wording.Reason = "denied.running"
	GameOver       wording.Reason = "denied.over"
)

// Why a game is not created, or someone does not come in.
const (
	BadName          wording.Reason = "create.bad_name"
	NameTaken        wording.Reason = "create.taken"
	NotACreator      wording.Reason = "create.restricted"
	TooManyGames     wording.Reason = "create.capped"
	NoSuchGame       wording.Reason = "game.unknown"
	Closed           wording.Reason = "join.closed"
	Crowded          wording.Reason = "join.crowded"
	Full             wording.Reason = "join.full"
	PlaceKept        wording.Reason = "join.kept"
	TooManyTakeovers wording.Reason = "join.takeovers"
	HiddenSeats      wording.Reason = "invite.hidden"
	SeatTaken        wording.Reason = "join.taken"
	WhichSeat        wording.Reason = "join.which"
	AlreadyPlaying   wording.Reason = "join.already"
	PlayedAnother    wording.Reason = "join.played"
	HasSeenSecrets   wording.Reason = "join.sighted"
	AlreadyAMember   wording.Reason = "observe.already"
	TooManyAddresses wording.Reason = "address.too_many"
	AddressInUse     wording.Reason = "address.in_use"
)

// Why seats and people stay as they are.
const (
	LastMaster    wording.Reason = "resign.last_master"
	NobodyToEject wording.Reason = "eject.nobody"
	EjectingSelf  wording.Reason = "eject.self"
	SeatInUse     wording.Reason = "seat.in_use"
	NotAnObserver wording.Reason = "promote.no_observer"
	NoComputer    wording.Reason = "bot.unsupported"
	NoVacancy     wording.Reason = "bot.no_vacancy"
	AlreadyBecame wording.Reason = "become.once"
)

// Why a player's orders, votes or writings are not taken.
const (
	MayNotWait       wording.Reason = "wait.strict"
	NoSuggestions    wording.Reason = "suggest.off"
	NothingToSuggest wording.Reason = "suggest.nothing"
	NoPlans          wording.Reason = "plans.unsupported"
	PhasePassed      wording.Reason = "plans.past"
	PhaseTooFar      wording.Reason = "plans.too_far"
	PlanTooLong      wording.Reason = "plans.too_long"
	PlanTooDeep      wording.Reason = "plans.too_deep"
	PlanEmpty        wording.Reason = "plans.empty"
	BranchWithoutIf  wording.Reason = "plans.no_if"
	BadTerm          wording.Reason = "plans.bad_term"
	BadCondition     wording.Reason = "plans.bad_condition"
	Eliminated       wording.Reason = "vote.eliminated"
	NotSurvivors     wording.Reason = "vote.not_survivors"
	DrawIncludesAll  wording.Reason = "vote.dias"
	NoConcessions    wording.Reason = "vote.no_concessions"
	NotTheLeader     wording.Reason = "vote.not_largest"
	EmptyText        wording.Reason = "press.empty"
	NoPostalPress    wording.Reason = "postal.off"
	PostalPressFull  wording.Reason = "postal.full"
	NotOwnDiary      wording.Reason = "diary.private"
	DiaryFull        wording.Reason = "diary.full"
	TextTooLong      wording.Reason = "text.too_long"
	NoSuchDiaryEntry wording.Reason = "diary.no_such"
)

// Why the clock, the position or a setting stays as it is.
const (
	OtherPhase          wording.Reason = "process.other_phase"
	NotReplayed         wording.Reason = "process.not_replayed"
	BeingPlayed         wording.Reason = "process.under_way"
	AlreadyPaused       wording.Reason = "pause.already"
	NotPaused           wording.Reason = "resume.running"
	Decided             wording.Reason = "resume.decided"
	AlreadyPlayed       wording.Reason = "unstart.played"
	NothingPlayed       wording.Reason = "rollback.nothing"
	NoSuchTurn          wording.Reason = "rollback.no_such"
	NoRollback          wording.Reason = "rollforward.nothing"
	DatePassed          wording.Reason = "date.past"
	DateTooFar          wording.Reason = "date.beyond"
	GraceBeforeDeadline wording.Reason = "grace.early"
	NoDeadlineFits      wording.Reason = "timetable.never"
	AbsenceTooLong      wording.Reason = "absence.too_long"
	TooManyAbsences     wording.Reason = "absence.too_many"
	NoSuchAbsence       wording.Reason = "absence.none"
	BadMaxAbsence       wording.Reason = "absence.max"
	TooFewSeats         wording.Reason = "variant.too_small"
	ListTooLong         wording.Reason = "allow.too_many"
)
