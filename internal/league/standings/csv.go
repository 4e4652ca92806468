package standings

import (
	"encoding/csv"
	"io"
	"strconv"
	"strings"
	"unicode"
)

// WriteCSV writes a line for each person, with a column for each round's score. That is
// empty where they have none.
func WriteCSV(w io.Writer, t Table) error {
	lines := [][]string{{"place", "name", "total"}}
	for _, round := range t.Rounds {
		lines[0] = append(lines[0], "round_"+strconv.Itoa(round.Number))
	}
	for _, row := range t.Rows {
		line := []string{strconv.Itoa(row.Place), asText(row.Name), row.Total.String()}
		for _, cell := range row.Rounds {
			if line = append(line, ""); cell.State == Scored {
				line[len(line)-1] = cell.Score.String()
			}
		}
		lines = append(lines, line)
	}
	return csv.NewWriter(w).WriteAll(lines)
}

// asText keeps a spreadsheet from taking a name for a formula or a number (OWASP, "CSV
// Injection"). One that parts fields at a semicolon would begin a new field there.
func asText(name string) string {
	name = strings.Map(func(c rune) rune {
		if c == ';' || unicode.IsControl(c) {
			return ' '
		}
		return c
	}, name)
	if strings.IndexFunc(name, unicode.IsLetter) != 0 {
		return "'" + name
	}
	return name
}
