package boardfile

import (
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"pbem.example/judge/adjudicator"
	"pbem.example/judge/internal/sharedtest"
)

func strait(tb testing.TB) string {
	tb.Helper()
	text, err := readFile("testdata/strait.board")
	if err != nil {
		tb.Fatal(err)
	}
	return text
}

func folder(t *testing.T, files map[string]string) string {
	t.Helper()
	dir := t.TempDir()
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func checkRoundTrip(t *testing.T, b *adjudicator.Board) {
	t.Helper()
	again, err := Parse("copy", Format(b))
	if err != nil {
		t.Fatalf("%s: %v", b.Name(), err)
	}
	before, after := b.Start(), again.Start()
	before.Board, after.Board = nil, nil
	if Format(again) != Format(b) || !reflect.DeepEqual(facts(again), facts(b)) || !reflect.DeepEqual(before, after) ||
		again.Victory() != b.Victory() || again.BuildAnywhere() != b.BuildAnywhere() {
		t.Errorf("%s changed on being written and read", b.Name())
	}
}

func TestBuiltInBoardsSurviveWritingAndReading(t *testing.T) {
	for _, b := range adjudicator.Boards() {
		checkRoundTrip(t, b)
	}
}

func TestOwnFormat(t *testing.T) {
	b, err := Load("testdata/strait.board")
	if err != nil {
		t.Fatal(err)
	}
	if _, want, _ := strings.Cut(strait(t), "\n"); Format(b) != want {
		t.Errorf("read back as\n%s", Format(b))
	}
	untidy := "\ufeff" + strings.NewReplacer("\n", " \r\n\r\n", "center: yes", "Centre :\tYES", "OCE STR", "oce, str",
		"fleet nc", "Fleet/NC", "Sudmark F POR", "Sudmark: fleet Port Royal", "name: strait", "").Replace(strait(t))
	again, err := Parse("boards/Strait.board", untidy)
	if err != nil || Format(again) != Format(b) {
		t.Errorf("an untidy copy reads differently: %v", err)
	}
	again, err = Parse("strait.board", strings.ReplaceAll(strait(t), "\n", "\r"))
	if err != nil || Format(again) != Format(b) {
		t.Errorf("a copy with carriage returns alone reads differently: %v", err)
	}
}

func TestManualShowsASoundBoard(t *testing.T) {
	manual, err := readFile(filepath.Join(sharedtest.Root(t), "docs", "boards.md"))
	if err != nil || !strings.Contains(manual, strait(t)) {
		t.Errorf("docs/boards.md does not show testdata/strait.board: %v", err)
	}
}

func TestFaultsNameLineAndCause(t *testing.T) {
	for _, c := range []struct{ old, changed, want string }{
		{"fleet: OCE STR", "fleet: STR", "x:39: one-way fleet border: OCE lists ISL, but ISL does not list OCE"},
		{"army: CAP", "army: CAP XYZ", `x:16: unknown province "XYZ"`},
		{"Cape, Wrath", "Cape, hig", `x:18: "hig" stands for both Highland and Cape Wrath`},
		{"army: CAP", "army: CAP STR", "x:16: STR: an army cannot stand at sea"},
		{"army: CAP", "army: CAP HIG", "x:16: HIG cannot border itself"},
		{"CAP/NC ISL", "CAP ISL", "x:39: CAP: a fleet in Cape Wrath must name its coast"},
		{"fleet nc", "fleet up", "x:23: unknown coast"},
		{"home: Sudmark", "home: Atlantis", `x:32: unknown power "Atlantis"`},
		{"F POR", "F HIG", "x:11: HIG: a fleet cannot stand inland"},
		{"F POR", "A HIG", "x:11: two units stand in Highland"},
		{"F POR", "Tank POR", `x:11: "Tank POR" is not a unit`},
		{"Sudmarker, S", "Sudmarker, N", "x:9: Norland and Sudmark both have the letter N"},
		{"Sudmark, Sudmarker, S", "Macedon", "x:9: the letters M and O stand for the master and observers: give Macedon another"},
		{"Sudmark, Sudmarker", "None, Nil", "x:9: a power cannot be called None"},
		{"Sudmark, Sudmarker", "N, Nil", "x:9: N is both the name of one power and the letter of another"},
		{"Sudmarker, S", "a, b, c", "x:9: write a power as"},
		{"victory: 3", "victory: 30", "x:6: victory takes 30 centres, but the board has 4"},
		{"victory: 3", "victory: many", "x:6: victory must be a number"},
		{"victory: 3", "start: F1901M", "x:6: start is already given on line 5"},
		{"victory: 3", "victroy: 3", `x:6: unknown key "victroy"`},
		{"victory: 3", "victory 3", "x:6: \"victory 3\" is not of the form"},
		{"victory: 3", "army: HIG", "x:6: army must follow a line"},
		{"S1901M", "S1901R", "x:5: a game cannot open in S1901R"},
		{"S1901M", "soon", `x:5: "soon" is not a phase`},
		{"name: strait", "name: the strait", "x:2: the name of a board must be one word"},
		{"terrain: inland", "terrain: hills", `x:14: terrain cannot be "hills": choose from inland, coast, sea`},
		{"terrain: inland", "", "x:13: HIG needs a line"},
		{"HIG Highland", "HIG <b>Highland</b>", "x:13: \"<b>Highland</b>\" cannot name a province"},
	} {
		_, err := Parse("x", strings.Replace(strait(t), c.old, c.changed, 1))
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q gave\n%v\nwant %s", c.changed, err, c.want)
		}
	}
}

func straitForNjudge() map[string]string {
	return map[string]string{
		"map.strait": `# A comment
Glacier,    l gla
Highland,   N hig
Cape Wrath, N cap cape
Island,     xw isl
Port Royal, S por
Ocean,      w oce
Strait,     w str
-1
gla-mv: gla
hig-mv: cape
cap-mv: hig
cap-nc: oce
cap-sc: str
isl-xc: oce str
por-xc: str
oce-xc: cap/nc isl str
str-xc: cap/sc isl oce por
-1
Center order for summary report:
  hig cap isl por
-1
`,
		"seed.strait": "F1900B\nN: F Cape Wrath/sc\nS: F por\n-1 owners follow\n..NSS..\n-1\n",
	}
}

func TestNjudgeFormat(t *testing.T) {
	for _, c := range []struct{ file, text, want, not string }{
		{"other", "", "start: W1900A\nvictory: 3\n\npower: Highland, Highland, N\npower: PortRoyal, PortRoyal, S\n", "convoys"},
		{"other", "", "HIG Highland\n  terrain: inland\n  home: Highland\n  owner: none\n", "Glacier"},
		{"report.strait", "Spain: Fleet Port Royal.\nNorland: Fleet Cape Wrath (south coast).", "Norland, Norland, N\npower: Spain, Spanish, S", "PortRoyal"},
		{"info.strait", "victory: 4\nbuild: anywhere\npower: South\npower: Top, Upper, N", "victory: 4\nbuild: anywhere\n\npower: South, South, S\npower: Top, Upper, N", "convoys"},
		{"info.strait", "build: anywhere_with_home", "build: anywhere_with_home\n", "convoys"},
		{"info.strait", "duality: yes", "center: yes\n  owner: PortRoyal\n  convoys: yes", "anywhere"},
	} {
		files := straitForNjudge()
		files[c.file] = c.text
		b, err := Load(filepath.Join(folder(t, files), "seed.strait"))
		if err != nil {
			t.Fatal(err)
		}
		if text := Format(b); !strings.Contains(text, c.want) || strings.Contains(text, c.not) {
			t.Errorf("with %s %q the board is\n%s", c.file, c.text, text)
		}
	}
}

func TestNjudgeFaults(t *testing.T) {
	for _, c := range []struct{ file, old, changed, want string }{
		{"map.strait", "isl-xc: oce str", "isl-xc: oce", "map.strait:18: one-way fleet border: STR lists ISL"},
		{"map.strait", "por-xc: str", "por-xc: str xyz", `map.strait:16: unknown province "xyz"`},
		{"map.strait", "por-xc: str", "por-zz: str", "map.strait:16: \"por-zz: str\" is not a list of moves"},
		{"map.strait", "l gla", "l gla oce", `map.strait:7: "OCE" stands for both Glacier and Ocean`},
		{"map.strait", "l gla", "q gla", `map.strait:2: unknown type "q"`},
		{"map.strait", "Glacier,", "Glacier", "map.strait:2: \"Glacier    l gla\" is not an area"},
		{"seed.strait", "F por", "F Nowhere", `seed.strait:3: unknown province "Nowhere"`},
		{"seed.strait", "S: F", "Q: F", `seed.strait:3: unknown power "Q"`},
		{"seed.strait", "..NSS..", "..NSS", "seed.strait:5: the owners take 5 characters, but the map has 7 areas"},
		{"seed.strait", "F1900B", "", "seed.strait:2: \"N:\" is not a phase"},
		{"info.strait", "", "colour: red", `info.strait:1: unknown key "colour"`},
		{"info.strait", "", "power: North\npower: West", `map.strait:6: unknown power "S"`},
	} {
		files := straitForNjudge()
		files[c.file] = strings.Replace(files[c.file], c.old, c.changed, 1)
		_, err := Load(filepath.Join(folder(t, files), "map.strait"))
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q gave\n%v\nwant %s", c.changed, err, c.want)
		}
	}
}

func TestFolderServesTheSoundBoards(t *testing.T) {
	files := map[string]string{
		"a.board":      strings.Replace(strait(t), "name: strait", "", 1),
		"broken.board": "province: X",
		"huge.board":   strings.Repeat("#", maxFileSize+1),
		"map.lonely":   "",
		"map.strait~":  "",
		"notes.txt":    "",
		"twin.board":   strait(t),
	}
	maps.Copy(files, straitForNjudge())
	boards, broken := LoadFolder(folder(t, files))
	if len(boards) != 2 || boards[0].Name() != "a" || boards[1].Name() != "strait" || len(broken) != 4 {
		t.Fatalf("%d boards; broken: %v", len(boards), broken)
	}
	for i, want := range []string{"broken.board:1: ", "huge.board: the file is over", "seed.lonely: no such file", "map.strait already holds"} {
		if !strings.Contains(broken[i].Error(), want) {
			t.Errorf("error %d is %v, want %s", i, broken[i], want)
		}
	}
	if boards, broken := LoadFolder(filepath.Join(t.TempDir(), "absent")); boards != nil || broken != nil {
		t.Errorf("an absent folder gave %v, %v", boards, broken)
	}
}

func FuzzParse(f *testing.F) {
	f.Add(strait(f))
	f.Fuzz(func(t *testing.T, text string) {
		if b, err := Parse("x.board", text); err == nil {
			checkRoundTrip(t, b)
		}
	})
}
