version: "2"

linters:
  default: standard
  enable:
    - copyloopvar
    - depguard
    - errorlint
    - gocritic
    - intrange
    - modernize
    - nilerr
    - revive
    - unconvert
    - unparam
    - usestdlibvars
  settings:
    # Imports run one way. Each rule lists what a part may use of this module.
    depguard:
      rules:
        adjudicator:
          list-mode: strict
          files: ["**/adjudicator/*.go", "!$test"]
          allow: [$gostd]
        leaves:
          list-mode: lax
          files: ["**/store/*.go", "**/mail/**", "**/templates/*.go", "**/parser/command/*.go", "**/internal/movemaker/*.go", "!$test"]
          allow:
            - pbem.example/judge/mail/internal/
          deny:
            - pkg: pbem.example/judge
        helpers:
          list-mode: lax
          files: ["**/internal/build/*.go", "**/internal/classicmail/*.go", "**/internal/oauth/*.go", "**/internal/sharedtest/*.go", "**/internal/slice/*.go", "**/internal/tempfile/*.go", "**/internal/web/browsertest/*.go", "!$test"]
          deny:
            - pkg: pbem.example/judge
        order:
          list-mode: lax
          files: ["**/parser/order/**", "!$test"]
          allow:
            - pbem.example/judge/adjudicator
            - pbem.example/judge/parser/order/internal/
          deny:
            - pkg: pbem.example/judge
        record:
          list-mode: lax
          files: ["**/internal/record/*.go", "!$test"]
          allow:
            - pbem.example/judge/internal/movemaker$
            - pbem.example/judge/internal/slice
            - pbem.example/judge/mail
            - pbem.example/judge/parser/command
            - pbem.example/judge/store
          deny:
            - pkg: pbem.example/judge
        beside-record:
          list-mode: lax
          files: ["**/internal/txn/*.go", "**/internal/secret/*.go", "**/internal/wording/*.go", "**/internal/scoring/*.go", "!$test"]
          allow:
            - pbem.example/judge/internal/movemaker$
            - pbem.example/judge/internal/record
            - pbem.example/judge/internal/slice
            - pbem.example/judge/store
            - pbem.example/judge/templates
          deny:
            - pkg: pbem.example/judge
        game:
          list-mode: lax
          files: ["**/internal/game/*.go", "!$test"]
          allow:
            - pbem.example/judge/internal/movemaker$
            - pbem.example/judge/internal/record
            - pbem.example/judge/internal/slice
            - pbem.example/judge/internal/secret
            - pbem.example/judge/internal/txn
            - pbem.example/judge/internal/wording
            - pbem.example/judge/store
            - pbem.example/judge/internal/game/ahead
            - pbem.example/judge/internal/game/conduct
            - pbem.example/judge/internal/game/roster
            - pbem.example/judge/internal/game/seating
            - pbem.example/judge/internal/game/tally
            - pbem.example/judge/internal/game/timetable
            - pbem.example/judge/parser/command
            - pbem.example/judge/templates
          deny:
            - pkg: pbem.example/judge
        beneath-game:
          list-mode: lax
          files: ["**/internal/game/ahead/*.go", "**/internal/game/tally/*.go", "**/internal/game/conduct/*.go", "**/internal/game/roster/*.go", "**/internal/game/seating/*.go", "**/internal/game/timetable/*.go", "!$test"]
          allow:
            - pbem.example/judge/internal/scoring
            - pbem.example/judge/internal/movemaker$
            - pbem.example/judge/internal/record
            - pbem.example/judge/internal/slice
            - pbem.example/judge/internal/txn
            - pbem.example/judge/internal/wording
            - pbem.example/judge/parser/command
            - pbem.example/judge/store
          deny:
            - pkg: pbem.example/judge
        on-game:
          list-mode: lax
          files: ["**/internal/game/audit/*.go", "**/internal/game/bounce/*.go", "**/internal/game/exchange/*.go", "!$test"]
          allow:
            - pbem.example/judge/internal/classicmail
            - pbem.example/judge/internal/game$
            - pbem.example/judge/internal/game/timetable
            - pbem.example/judge/internal/movemaker$
            - pbem.example/judge/internal/record
            - pbem.example/judge/internal/slice
            - pbem.example/judge/internal/txn
            - pbem.example/judge/store
            - pbem.example/judge/internal/wording
            - pbem.example/judge/parser/command
          deny:
            - pkg: pbem.example/judge
        above-game:
          list-mode: lax
          files: ["**/internal/press/*.go", "**/internal/person/*.go", "**/internal/rating/*.go", "**/internal/league/*.go", "!$test"]
          allow:
            - pbem.example/judge/internal/scoring
            - pbem.example/judge/internal/league/
            - pbem.example/judge/internal/person
            - pbem.example/judge/internal/rating
            - pbem.example/judge/internal/movemaker$
            - pbem.example/judge/internal/record
            - pbem.example/judge/internal/slice
            - pbem.example/judge/internal/secret
            - pbem.example/judge/internal/txn
            - pbem.example/judge/internal/wording
            - pbem.example/judge/store
            - pbem.example/judge/internal/game
          deny:
            - pkg: pbem.example/judge
        beneath-league:
          list-mode: lax
          files: ["**/internal/league/*/*.go", "!$test"]
          allow:
            - pbem.example/judge/internal/scoring
            - pbem.example/judge/internal/league/
            - pbem.example/judge/internal/movemaker$
            - pbem.example/judge/internal/record
            - pbem.example/judge/internal/slice
            - pbem.example/judge/templates
          deny:
            - pkg: pbem.example/judge
        box:
          list-mode: lax
          files: ["**/internal/press/box/*.go", "!$test"]
          allow:
            - pbem.example/judge/internal/game$
            - pbem.example/judge/internal/movemaker$
            - pbem.example/judge/internal/press
            - pbem.example/judge/internal/wording
          deny:
            - pkg: pbem.example/judge
        parley:
          list-mode: lax
          files: ["**/internal/parley/*.go", "!$test"]
          allow:
            - pbem.example/judge/internal/movemaker$
            - pbem.example/judge/internal/record
            - pbem.example/judge/internal/txn
            - pbem.example/judge/internal/game$
            - pbem.example/judge/internal/press
          deny:
            - pkg: pbem.example/judge
        intent:
          list-mode: lax
          files: ["**/internal/judge/intent/*.go", "**/internal/judge/verdict/*.go", "**/internal/phrase/*.go", "**/internal/press/addressee/*.go", "!$test"]
          allow:
            - pbem.example/judge/internal/judge/intent
            - pbem.example/judge/internal/phrase
            - pbem.example/judge/internal/movemaker$
            - pbem.example/judge/internal/record
            - pbem.example/judge/internal/slice
            - pbem.example/judge/internal/press
            - pbem.example/judge/internal/wording
            - pbem.example/judge/parser/command
          deny:
            - pkg: pbem.example/judge
        inbound:
          list-mode: lax
          files: ["**/internal/judge/inbound/*.go", "!$test"]
          allow:
            - pbem.example/judge/internal/movemaker$
            - pbem.example/judge/internal/record
            - pbem.example/judge/internal/slice
            - pbem.example/judge/internal/secret
            - pbem.example/judge/internal/txn
            - pbem.example/judge/internal/wording
            - pbem.example/judge/store
            - pbem.example/judge/internal/game
            - pbem.example/judge/internal/judge/intent
            - pbem.example/judge/internal/phrase
            - pbem.example/judge/internal/judge/verdict
            - pbem.example/judge/internal/person
            - pbem.example/judge/internal/press
            - pbem.example/judge/mail
            - pbem.example/judge/parser/command
            - pbem.example/judge/templates
          deny:
            - pkg: pbem.example/judge
        command:
          list-mode: lax
          files: ["**/internal/judge/command/*.go", "**/internal/judge/club/*.go", "!$test"]
          allow:
            - pbem.example/judge/internal/scoring
            - pbem.example/judge/internal/judge/club
            - pbem.example/judge/internal/league
            - pbem.example/judge/internal/rating
            - pbem.example/judge/internal/movemaker$
            - pbem.example/judge/internal/record
            - pbem.example/judge/internal/slice
            - pbem.example/judge/internal/build
            - pbem.example/judge/internal/game
            - pbem.example/judge/internal/judge/inbound
            - pbem.example/judge/internal/judge/intent
            - pbem.example/judge/internal/phrase
            - pbem.example/judge/internal/judge/verdict
            - pbem.example/judge/internal/person
            - pbem.example/judge/internal/press
            - pbem.example/judge/internal/txn
            - pbem.example/judge/internal/wording
            - pbem.example/judge/parser/command
            - pbem.example/judge/templates
          deny:
            - pkg: pbem.example/judge
        compose:
          list-mode: lax
          files: ["**/internal/judge/compose/*.go", "!$test"]
          allow:
            - pbem.example/judge/internal/movemaker$
            - pbem.example/judge/internal/record
            - pbem.example/judge/internal/slice
            - pbem.example/judge/internal/secret
            - pbem.example/judge/internal/txn
            - pbem.example/judge/internal/wording
            - pbem.example/judge/store
            - pbem.example/judge/internal/game
            - pbem.example/judge/mail
          deny:
            - pkg: pbem.example/judge
        judge:
          list-mode: lax
          files: ["**/internal/judge/*.go", "!$test"]
          allow:
            - pbem.example/judge/internal/league$
            - pbem.example/judge/internal/person
            - pbem.example/judge/internal/rating
            - pbem.example/judge/internal/game
            - pbem.example/judge/internal/judge/
            - pbem.example/judge/internal/parley
            - pbem.example/judge/internal/record
            - pbem.example/judge/internal/movemaker$
            - pbem.example/judge/internal/txn
            - pbem.example/judge/store
            - pbem.example/judge/templates
          deny:
            - pkg: pbem.example/judge
        archive:
          list-mode: lax
          files: ["**/internal/web/archive/**", "!$test"]
          allow:
            - pbem.example/judge/internal/scoring
            - pbem.example/judge/internal/league/standings
            - pbem.example/judge/internal/movemaker$
            - pbem.example/judge/internal/record
            - pbem.example/judge/store
            - pbem.example/judge/templates
          deny:
            - pkg: pbem.example/judge
        play:
          list-mode: lax
          files: ["**/internal/web/play/**", "!$test"]
          allow:
            - pbem.example/judge/internal/game$
            - pbem.example/judge/internal/movemaker$
            - pbem.example/judge/internal/person
            - pbem.example/judge/internal/press
            - pbem.example/judge/internal/record
            - pbem.example/judge/internal/slice
            - pbem.example/judge/internal/txn
            - pbem.example/judge/internal/wording
            - pbem.example/judge/templates
          deny:
            - pkg: pbem.example/judge
        daemon:
          list-mode: lax
          files: ["**/internal/daemon/**", "!$test"]
          allow:
            - pbem.example/judge/internal/config
            - pbem.example/judge/internal/daemon/
            - pbem.example/judge/internal/judge$
            - pbem.example/judge/internal/record
            - pbem.example/judge/internal/slice
            - pbem.example/judge/internal/txn
            - pbem.example/judge/mail
            - pbem.example/judge/store
          deny:
            - pkg: pbem.example/judge
        config:
          list-mode: lax
          files: ["**/internal/config/*.go", "!$test"]
          allow:
            - pbem.example/judge/adjudicator
            - pbem.example/judge/internal/oauth
            - pbem.example/judge/internal/tempfile
            - pbem.example/judge/mail
          deny:
            - pkg: pbem.example/judge
        loopback:
          list-mode: lax
          files: ["**/internal/postoffice/*.go", "**/internal/mailtest/*.go", "**/internal/demo/*.go", "!$test"]
          allow:
            - pbem.example/judge/internal/movemaker$
            - pbem.example/judge/internal/postoffice
            - pbem.example/judge/mail
          deny:
            - pkg: pbem.example/judge
        main:
          list-mode: lax
          files: ["**/cmd/judge/*.go", "!$test"]
          allow:
            - pbem.example/judge/internal/cli
          deny:
            - pkg: pbem.example/judge
        cli:
          list-mode: lax
          files: ["**/internal/cli/*.go", "!$test"]
          deny:
            - pkg: pbem.example/judge/internal/judge/
            - pkg: pbem.example/judge/internal/mailtest
            - pkg: pbem.example/judge/internal/sharedtest
        games:
          list-mode: lax
          files: ["**/internal/diplomacy/**", "**/internal/mancala/**", "**/internal/duel/**", "**/internal/smallgame/**", "**/internal/movemaker/*/**", "!$test"]
          allow:
            - pbem.example/judge/adjudicator
            - pbem.example/judge/internal/diplomacy
            - pbem.example/judge/internal/classicmail
            - pbem.example/judge/internal/slice
            - pbem.example/judge/internal/smallgame
            - pbem.example/judge/internal/movemaker
            - pbem.example/judge/parser/order
            - pbem.example/judge/templates
          deny:
            - pkg: pbem.example/judge
        beneath-diplomacy:
          list-mode: lax
          files: ["**/internal/diplomacy/story/**", "**/internal/diplomacy/picture/**", "**/internal/diplomacy/bot/**", "!$test"]
          deny:
            - pkg: pbem.example/judge/internal/diplomacy$
  exclusions:
    presets:
      - std-error-handling

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

run:
  allow-serial-runners: true
