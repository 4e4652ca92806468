package wording

// These methods give the fields of [Facts] the names that are true in one wording
// or another. The line above each wording in templates/mail says what they mean.

// AllPress reports whether the master gets a copy of all press.
func (f Facts) AllPress() bool { return f.Yes }

// Allowed reports whether a list is of the allowed, not the denied.
func (f Facts) Allowed() bool { return f.Yes }

// Anonymous reports whether press went unsigned.
func (f Facts) Anonymous() bool { return f.Yes }

// Asked reports whether the address on file was asked to confirm.
func (f Facts) Asked() bool { return f.Yes }

// Attached reports whether a picture is attached.
func (f Facts) Attached() bool { return f.Yes }

// Broadcast reports whether press appears to go to everyone.
func (f Facts) Broadcast() bool { return f.Yes }

// ByDraw reports whether one concedes by voting for a draw.
func (f Facts) ByDraw() bool { return f.Yes }

// Complete reports whether a seat has ordered all that it owes.
func (f Facts) Complete() bool { return f.Yes }

// CoversDeadline reports whether the present deadline falls in an absence.
func (f Facts) CoversDeadline() bool { return f.Yes }

// Cut reports whether earlier entries were left out.
func (f Facts) Cut() bool { return f.Yes }

// DIAS reports whether a draw includes all survivors.
func (f Facts) DIAS() bool { return f.Yes }

// Disorder reports whether a seat is in civil disorder.
func (f Facts) Disorder() bool { return f.Yes }

// Grace reports whether there is time for late orders.
func (f Facts) Grace() bool { return f.Yes }

// Gunboat reports whether the game is a gunboat game.
func (f Facts) Gunboat() bool { return f.Yes }

// HasWord reports whether the game has a word that lets newcomers in.
func (f Facts) HasWord() bool { return f.Yes }

// InPhase reports whether a mail belongs to a phase.
func (f Facts) InPhase() bool { return f.Yes }

// IsLetter reports whether a held mail is text for other people.
func (f Facts) IsLetter() bool { return f.Yes }

// ManualStart reports whether a full game waits for the master.
func (f Facts) ManualStart() bool { return f.Yes }

// Monitor reports whether an observer gets the results alone.
func (f Facts) Monitor() bool { return f.Yes }

// Over reports whether the game has ended.
func (f Facts) Over() bool { return f.Yes }

// Playing reports whether a member is a player.
func (f Facts) Playing() bool { return f.Yes }

// Practice reports whether the game is a practice game.
func (f Facts) Practice() bool { return f.Yes }

// Quiet reports whether late players must not be named.
func (f Facts) Quiet() bool { return f.Yes }

// Registered reports whether an address is registered.
func (f Facts) Registered() bool { return f.Yes }

// Running reports whether the game is running.
func (f Facts) Running() bool { return f.Yes }

// SetToWait reports whether the players were set to wait.
func (f Facts) SetToWait() bool { return f.Yes }

// StandIn reports whether computers play abandoned seats.
func (f Facts) StandIn() bool { return f.Yes }

// StillMaster reports whether one who resigned remains a master.
func (f Facts) StillMaster() bool { return f.Yes }

// TextOnly reports whether results come without the map.
func (f Facts) TextOnly() bool { return f.Yes }

// UnderPhase reports whether a line stood under a PHASE line.
func (f Facts) UnderPhase() bool { return f.Yes }

// Wrote reports whether a mail had text of its own.
func (f Facts) Wrote() bool { return f.Yes }

// Address is a mail address.
func (f Facts) Address() string { return f.Text }

// Dealing is how seats are dealt.
func (f Facts) Dealing() string { return f.Text }

// Example is an order that would do.
func (f Facts) Example() string { return f.Text }

// FirstPhase is the code of the first turn that can be named.
func (f Facts) FirstPhase() string { return f.Text }

// Help says what a command does.
func (f Facts) Help() string { return f.Text }

// Lateness is the rule for missing orders.
func (f Facts) Lateness() string { return f.Text }

// Letter stands for a seat or role in SIGNON.
func (f Facts) Letter() string { return f.Text }

// Nearest is the name that was probably meant.
func (f Facts) Nearest() string { return f.Text }

// NewComment is the description that a game has been given.
func (f Facts) NewComment() string { return f.Text }

// Owed says what a seat has to order.
func (f Facts) Owed() string { return f.Text }

// PhaseCode is a phase's short name.
func (f Facts) PhaseCode() string { return f.Text }

// PhaseKind is the kind of phase that a timetable is for.
func (f Facts) PhaseKind() string { return f.Text }

// PlannedPhase is the phase that orders were sent ahead for.
func (f Facts) PlannedPhase() string { return f.Text }

// Reasoning is a computer's account of its orders.
func (f Facts) Reasoning() string { return f.Text }

// Role is who may give a command.
func (f Facts) Role() string { return f.Text }

// ServerReply is why a mail server refused a mail.
func (f Facts) ServerReply() string { return f.Text }

// Sheet is a seat's list of orders.
func (f Facts) Sheet() string { return f.Text }

// Span is a length of time.
func (f Facts) Span() string { return f.Text }

// Stage is how far the game has come.
func (f Facts) Stage() string { return f.Text }

// Style is how a computer plays.
func (f Facts) Style() string { return f.Text }

// TheirSubject is the subject of the mail that is answered.
func (f Facts) TheirSubject() string { return f.Text }

// Time is when a mail arrived.
func (f Facts) Time() string { return f.Text }

// Timetable is one timetable as a line.
func (f Facts) Timetable() string { return f.Text }

// Title is a variant's title.
func (f Facts) Title() string { return f.Text }

// Topic is what a mail is about.
func (f Facts) Topic() string { return f.Text }

// Typed is what a person wrote.
func (f Facts) Typed() string { return f.Text }

// URL is the address of a web page.
func (f Facts) URL() string { return f.Text }

// Usage is how a command is written.
func (f Facts) Usage() string { return f.Text }

// Version is the judge's build.
func (f Facts) Version() string { return f.Text }

// Why is the reason for a refusal.
func (f Facts) Why() string { return f.Text }

// Zone is a time zone.
func (f Facts) Zone() string { return f.Text }

// CommandUsage is how a command is written, where Text holds its help.
func (f Facts) CommandUsage() string { return f.Command }

// Comment is a game's description.
func (f Facts) Comment() string { return f.Command }

// Condition is what follows an IF.
func (f Facts) Condition() string { return f.Command }

// ExampleOrder is an order that would do, where Text holds what is owed.
func (f Facts) ExampleOrder() string { return f.Command }

// Key is a key of a timetable.
func (f Facts) Key() string { return f.Command }

// LastPhase is the code of the last turn that can be named.
func (f Facts) LastPhase() string { return f.Command }

// Subject is the subject of an entry in a game's history.
func (f Facts) Subject() string { return f.Command }

// JudgeAddress is the judge's mail address.
func (f Facts) JudgeAddress() string { return f.Who }

// JudgeCode is the judge's code.
func (f Facts) JudgeCode() string { return f.Who }

// FromPhase is the phase in which a player took a seat.
func (f Facts) FromPhase() string { return f.When }

// ToPhase is the phase in which a player left a seat.
func (f Facts) ToPhase() string { return f.Until }

// Addresses are mail addresses.
func (f Facts) Addresses() []string { return f.Names }

// Lines are lines of text.
func (f Facts) Lines() []string { return f.Names }

// Orders are orders, one to a line.
func (f Facts) Orders() []string { return f.Names }

// Paragraphs are paragraphs of text.
func (f Facts) Paragraphs() []string { return f.Names }

// Readings are the dates that a text may mean.
func (f Facts) Readings() []string { return f.Names }

// Times are points in time.
func (f Facts) Times() []string { return f.Names }

// Values are a timetable's keys with their values.
func (f Facts) Values() []string { return f.Names }

// AlreadyPlaying are the addresses that need no invitation.
func (f Facts) AlreadyPlaying() []string { return f.Others }

// Notes are remarks on orders.
func (f Facts) Notes() []string { return f.Others }

// Unread are the seats whose mail no person reads.
func (f Facts) Unread() []string { return f.Others }

// Least is a lower limit.
func (f Facts) Least() int { return f.N }

// Year is a year of the game.
func (f Facts) Year() int { return f.N }

// Places counts the players that a game needs.
func (f Facts) Places() int { return f.Limit }
