package cli

// commands is the command line. A command is a struct in a file of its own,
// whose fields are its flags and whose method Run(*environment) error does the
// work. Run may also ask for a context.Context.
type commands struct {
	Config string `help:"The configuration file (default: ./judge.toml, or built-in defaults where that is absent)." placeholder:"FILE"`

	// Playing by mail.
	Read readCommand `cmd:"" group:"mail" help:"Show what the judge sees in a mail."`

	// Rules and games without mail.
	Adjudicate adjudicateCommand `cmd:"" group:"games" help:"Rule on one phase of Diplomacy."`
	Board      boardCommand      `cmd:"" group:"games" help:"Check or print a Diplomacy board."`
	Archive    archiveCommand    `cmd:"" group:"games" help:"Write the public games to a folder as web pages."`
	Arena      arenaCommand      `cmd:"" group:"games" help:"Measure the computer player against six baselines."`

	// Operating.
	Export  exportCommand  `cmd:"" group:"operate" help:"Print a game as the Python diplomacy package saves it."`
	Import  importCommand  `cmd:"" group:"operate" help:"Replay a saved game and add it to the judge."`
	Version versionCommand `cmd:"" group:"operate" help:"Name this build."`
}
