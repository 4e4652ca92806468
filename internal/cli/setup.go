package cli

import (
	"log/slog"
	"time"

	"pbem.example/judge/internal/config"
	"pbem.example/judge/internal/daemon"
	"pbem.example/judge/internal/daemon/outbox"
	"pbem.example/judge/internal/judge"
	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/web/archive"
	"pbem.example/judge/store"
	"pbem.example/judge/templates"
)

// A setup is everything that follows from the configuration file.
type setup struct {
	config *config.Config
	log    *slog.Logger // writes to standard error
	words  *templates.Set
	shelf  movemaker.Shelf
}

// load reads the configuration, and the templates and boards that it names.
func (env *environment) load() (*setup, error) {
	cfg, err := config.Load(env.configFile)
	if err != nil {
		return nil, err
	}
	return env.setUp(cfg)
}

func (env *environment) setUp(cfg *config.Config) (*setup, error) {
	s := &setup{config: cfg, log: cfg.Log.Logger(env.stderr)}
	var err error
	if s.words, err = templates.Load(cfg.Templates, s.log); err != nil {
		return nil, err
	}
	if s.shelf, err = newShelf(cfg, s.words, s.log); err != nil {
		return nil, err
	}
	return s, nil
}

func (s *setup) newJudge(db *store.DB) (*judge.Judge, error) {
	c := s.config
	return judge.New(judge.Config{
		Address: c.Address, OtherAddresses: c.LoginAddresses(), Code: c.Code, Zone: c.Zone, ArchiveURL: c.Web.URL,
		AuthservID: c.AuthservID, Creators: c.Creators,
		Limits: judge.Limits{
			AnswersPerHour:        c.Limits.AnswersPerHour,
			WrongPasswordsPerHour: c.Limits.WrongPasswordsPerHour,
			GamesPerDay:           c.Limits.GamesPerDay,
			RequestsPerDay:        c.Limits.RequestsPerDay,
			UnclearPerHour:        c.Limits.UnclearPerHour,
		},
	}, db, s.shelf, s.words, s.log)
}

// withJudge adapts work on a judge to the functions that lend a database.
func (s *setup) withJudge(work func(*judge.Judge, *store.DB) error) func(*store.DB) error {
	return func(db *store.DB) error {
		j, err := s.newJudge(db)
		if err != nil {
			return err
		}
		return work(j, db)
	}
}

func (s *setup) daemonOptions() daemon.Options {
	c := s.config
	options := daemon.Options{
		Address: c.Address, Poll: config.DefaultPoll, Now: time.Now, Folder: daemon.Folder(c.Database),
		Limits: outbox.Limits{
			PerMinute: c.Limits.SendPerMinute, PerDay: c.Limits.SendPerDay,
			StrangerBacklog: c.Limits.StrangerBacklog, StrangerWait: time.Duration(c.Limits.StrangerWaitHours) * time.Hour,
		},
	}
	if !c.Embedded() {
		options.Folders, options.Poll = c.IMAP.Folders, c.IMAP.Poll.Duration
	}
	return options
}

func (s *setup) archiveOptions() archive.Options {
	return archive.Options{Address: s.config.Address, Now: time.Now}
}
