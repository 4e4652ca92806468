package cli

// commands is the command line. A command is a struct in a file of its own,
// whose fields are its flags and whose method Run(*environment) error does the
// work. Run may also ask for a context.Context.
type commands struct {
	Config string `help:"The configuration file (default: ./judge.toml, or built-in defaults where that is absent)." placeholder:"FILE"`

	// Playing by mail.
	Serve      serveCommand      `cmd:"" group:"mail" help:"Run the judge."`
	Demo       demoCommand       `cmd:"" group:"mail" help:"Watch seven scripted players play by mail, on a scratch database."`
	Send       sendCommand       `cmd:"" group:"mail" help:"Mail the judge through the embedded post office, and print its answer."`
	Inbox      inboxCommand      `cmd:"" group:"mail" help:"Print an address's mail in the embedded post office."`
	PostOffice postOfficeCommand `cmd:"" group:"mail" help:"Run the embedded post office alone."`
	Read       readCommand       `cmd:"" group:"mail" help:"Show what the judge sees in a mail."`

	// Rules and games without mail.
	Adjudicate adjudicateCommand `cmd:"" group:"games" help:"Rule on one phase of Diplomacy."`
	Board      boardCommand      `cmd:"" group:"games" help:"Check or print a Diplomacy board."`
	Archive    archiveCommand    `cmd:"" group:"games" help:"Write the public games to a folder as web pages."`
	Arena      arenaCommand      `cmd:"" group:"games" help:"Measure the computer player against six baselines."`
	Bargains   bargainsCommand   `cmd:"" group:"games" help:"Measure what bargaining does for computer players."`

	// Operating.
	Init      initCommand      `cmd:"" group:"operate" help:"Write a configuration file."`
	Login     loginCommand     `cmd:"" group:"operate" help:"Sign in to the mail provider, for the first OAuth token."`
	Check     checkCommand     `cmd:"" group:"operate" help:"Try the configuration, the database and both logins."`
	Status    statusCommand    `cmd:"" group:"operate" help:"Show health, queues and games."`
	Outbox    outboxCommand    `cmd:"" group:"operate" help:"List the mail that waits or was given up, or send it again."`
	Backup    backupCommand    `cmd:"" group:"operate" help:"Copy the database, also while the judge runs."`
	Verify    verifyCommand    `cmd:"" group:"operate" help:"Check the database and replay every stored game."`
	Export    exportCommand    `cmd:"" group:"operate" help:"Print a game as the Python diplomacy package saves it."`
	Import    importCommand    `cmd:"" group:"operate" help:"Replay a saved game, or one from njudge, and add it to the judge."`
	Templates templatesCommand `cmd:"" group:"operate" help:"Write the built-in wordings to a folder, to be changed."`
	Version   versionCommand   `cmd:"" group:"operate" help:"Name this build."`
}
