package adjudicator

import "strings"

// standardSpec describes Europe in 1901. Switzerland is impassable, and left out.
func standardSpec() BoardSpec {
	spec := BoardSpec{
		Name:        "standard",
		Title:       "Standard",
		Description: "Seven powers in the Europe of 1901.",
		Start:       Phase{1901, Spring, Movement},
		Victory:     18,
		Powers: []PowerSpec{
			{"Austria", "Austrian", "A"},
			{"England", "English", "E"},
			{"France", "French", "F"},
			{"Germany", "German", "G"},
			{"Italy", "Italian", "I"},
			{"Russia", "Russian", "R"},
			{"Turkey", "Turkish", "T"},
		},
		Units: []UnitSpec{
			{"Austria", Army, "BUD"}, {"Austria", Army, "VIE"}, {"Austria", Fleet, "TRI"},
			{"England", Army, "LVP"}, {"England", Fleet, "EDI"}, {"England", Fleet, "LON"},
			{"France", Army, "MAR"}, {"France", Army, "PAR"}, {"France", Fleet, "BRE"},
			{"Germany", Army, "BER"}, {"Germany", Army, "MUN"}, {"Germany", Fleet, "KIE"},
			{"Italy", Army, "ROM"}, {"Italy", Army, "VEN"}, {"Italy", Fleet, "NAP"},
			{"Russia", Army, "MOS"}, {"Russia", Army, "WAR"}, {"Russia", Fleet, "SEV"}, {"Russia", Fleet, "STP/SC"},
			{"Turkey", Army, "CON"}, {"Turkey", Army, "SMY"}, {"Turkey", Fleet, "ANK"},
		},
	}
	for _, row := range standardProvinces() {
		p := ProvinceSpec{Abbr: row.abbr, Name: row.name, Terrain: row.terrain, Center: row.center != ""}
		if row.center != neutral {
			p.Home, p.Owner = row.center, row.center
		}
		if row.aliases != "" {
			p.Aliases = strings.Split(row.aliases, ",")
		}
		spec.Provinces = append(spec.Provinces, p)
		if row.army != "" {
			spec.Borders = append(spec.Borders, BorderSpec{Army, row.abbr, strings.Fields(row.army)})
		}
		if row.fleet != "" {
			spec.Borders = append(spec.Borders, BorderSpec{Fleet, row.abbr, strings.Fields(row.fleet)})
		}
	}
	spec.Borders = append(spec.Borders,
		BorderSpec{Fleet, "BUL/EC", strings.Fields("BLA CON RUM")},
		BorderSpec{Fleet, "BUL/SC", strings.Fields("AEG CON GRE")},
		BorderSpec{Fleet, "SPA/NC", strings.Fields("GAS MAO POR")},
		BorderSpec{Fleet, "SPA/SC", strings.Fields("LYO MAO MAR POR WES")},
		BorderSpec{Fleet, "STP/NC", strings.Fields("BAR NWY")},
		BorderSpec{Fleet, "STP/SC", strings.Fields("BOT FIN LVN")},
	)
	return spec
}

const neutral = "neutral"

type provinceRow struct {
	abbr, name  string
	terrain     Terrain
	center      string // the home power, neutral, or "" for no centre
	army, fleet string // where each can go
	aliases     string
}

func standardProvinces() []provinceRow {
	return []provinceRow{
		{"ADR", "Adriatic Sea", Sea, "", "", "ALB APU ION TRI VEN", "Adriatic"},
		{"AEG", "Aegean Sea", Sea, "", "", "BUL/SC CON EAS GRE ION SMY", "Aegean"},
		{"ALB", "Albania", Coastal, "", "GRE SER TRI", "ADR GRE ION TRI", ""},
		{"ANK", "Ankara", Coastal, "Turkey", "ARM CON SMY", "ARM BLA CON", ""},
		{"APU", "Apulia", Coastal, "", "NAP ROM VEN", "ADR ION NAP VEN", ""},
		{"ARM", "Armenia", Coastal, "", "ANK SEV SMY SYR", "ANK BLA SEV", ""},
		{"BAL", "Baltic Sea", Sea, "", "", "BER BOT DEN KIE LVN PRU SWE", "Baltic"},
		{"BAR", "Barents Sea", Sea, "", "", "NWG NWY STP/NC", "Barents"},
		{"BEL", "Belgium", Coastal, neutral, "BUR HOL PIC RUH", "ENG HOL NTH PIC", ""},
		{"BER", "Berlin", Coastal, "Germany", "KIE MUN PRU SIL", "BAL KIE PRU", ""},
		{"BLA", "Black Sea", Sea, "", "", "ANK ARM BUL/EC CON RUM SEV", ""},
		{"BOH", "Bohemia", Inland, "", "GAL MUN SIL TYR VIE", "", ""},
		{"BOT", "Gulf of Bothnia", Sea, "", "", "BAL FIN LVN STP/SC SWE", "GOB,Bothnia"},
		{"BRE", "Brest", Coastal, "France", "GAS PAR PIC", "ENG GAS MAO PIC", ""},
		{"BUD", "Budapest", Inland, "Austria", "GAL RUM SER TRI VIE", "", ""},
		{"BUL", "Bulgaria", Coastal, neutral, "CON GRE RUM SER", "", ""},
		{"BUR", "Burgundy", Inland, "", "BEL GAS MAR MUN PAR PIC RUH", "", ""},
		{"CLY", "Clyde", Coastal, "", "EDI LVP", "EDI LVP NAO NWG", ""},
		{"CON", "Constantinople", Coastal, "Turkey", "ANK BUL SMY", "AEG ANK BLA BUL/EC BUL/SC SMY", ""},
		{"DEN", "Denmark", Coastal, neutral, "KIE SWE", "BAL HEL KIE NTH SKA SWE", ""},
		{"EAS", "Eastern Mediterranean", Sea, "", "", "AEG ION SMY SYR", "EMS,EME,East Med,Eastern Med"},
		{"EDI", "Edinburgh", Coastal, "England", "CLY LVP YOR", "CLY NTH NWG YOR", ""},
		{"ENG", "English Channel", Sea, "", "", "BEL BRE IRI LON MAO NTH PIC WAL", "ECH,Channel"},
		{"FIN", "Finland", Coastal, "", "NWY STP SWE", "BOT STP/SC SWE", ""},
		{"GAL", "Galicia", Inland, "", "BOH BUD RUM SIL UKR VIE WAR", "", ""},
		{"GAS", "Gascony", Coastal, "", "BRE BUR MAR PAR SPA", "BRE MAO SPA/NC", ""},
		{"GRE", "Greece", Coastal, neutral, "ALB BUL SER", "AEG ALB BUL/SC ION", ""},
		{"HEL", "Helgoland Bight", Sea, "", "", "DEN HOL KIE NTH", "Heligoland Bight,Helgoland,Heligoland"},
		{"HOL", "Holland", Coastal, neutral, "BEL KIE RUH", "BEL HEL KIE NTH", ""},
		{"ION", "Ionian Sea", Sea, "", "", "ADR AEG ALB APU EAS GRE NAP TUN TYS", "Ionian"},
		{"IRI", "Irish Sea", Sea, "", "", "ENG LVP MAO NAO WAL", ""},
		{"KIE", "Kiel", Coastal, "Germany", "BER DEN HOL MUN RUH", "BAL BER DEN HEL HOL", ""},
		{"LON", "London", Coastal, "England", "WAL YOR", "ENG NTH WAL YOR", ""},
		{"LVN", "Livonia", Coastal, "", "MOS PRU STP WAR", "BAL BOT PRU STP/SC", "LVA"},
		{"LVP", "Liverpool", Coastal, "England", "CLY EDI WAL YOR", "CLY IRI NAO WAL", "LPL"},
		{"LYO", "Gulf of Lyon", Sea, "", "", "MAR PIE SPA/SC TUS TYS WES", "GOL,Gulf of Lyons,Lyon"},
		{"MAO", "Mid-Atlantic Ocean", Sea, "", "", "BRE ENG GAS IRI NAF NAO POR SPA/NC SPA/SC WES", "MID,MAT,Mid-Atlantic"},
		{"MAR", "Marseilles", Coastal, "France", "BUR GAS PIE SPA", "LYO PIE SPA/SC", "Marseille"},
		{"MOS", "Moscow", Inland, "Russia", "LVN SEV STP UKR WAR", "", ""},
		{"MUN", "Munich", Inland, "Germany", "BER BOH BUR KIE RUH SIL TYR", "", ""},
		{"NAF", "North Africa", Coastal, "", "TUN", "MAO TUN WES", ""},
		{"NAO", "North Atlantic Ocean", Sea, "", "", "CLY IRI LVP MAO NWG", "NAT,North Atlantic"},
		{"NAP", "Naples", Coastal, "Italy", "APU ROM", "APU ION ROM TYS", "Napoli"},
		{"NTH", "North Sea", Sea, "", "", "BEL DEN EDI ENG HEL HOL LON NWG NWY SKA YOR", "NTS"},
		{"NWG", "Norwegian Sea", Sea, "", "", "BAR CLY EDI NAO NTH NWY", "NRG,Norwegian"},
		{"NWY", "Norway", Coastal, neutral, "FIN STP SWE", "BAR NTH NWG SKA STP/NC SWE", ""},
		{"PAR", "Paris", Inland, "France", "BRE BUR GAS PIC", "", ""},
		{"PIC", "Picardy", Coastal, "", "BEL BRE BUR PAR", "BEL BRE ENG", ""},
		{"PIE", "Piedmont", Coastal, "", "MAR TUS TYR VEN", "LYO MAR TUS", ""},
		{"POR", "Portugal", Coastal, neutral, "SPA", "MAO SPA/NC SPA/SC", ""},
		{"PRU", "Prussia", Coastal, "", "BER LVN SIL WAR", "BAL BER LVN", ""},
		{"ROM", "Rome", Coastal, "Italy", "APU NAP TUS VEN", "NAP TUS TYS", "Roma"},
		{"RUH", "Ruhr", Inland, "", "BEL BUR HOL KIE MUN", "", ""},
		{"RUM", "Rumania", Coastal, neutral, "BUD BUL GAL SER SEV UKR", "BLA BUL/EC SEV", "Romania"},
		{"SER", "Serbia", Inland, neutral, "ALB BUD BUL GRE RUM TRI", "", ""},
		{"SEV", "Sevastopol", Coastal, "Russia", "ARM MOS RUM UKR", "ARM BLA RUM", "Sebastopol"},
		{"SIL", "Silesia", Inland, "", "BER BOH GAL MUN PRU WAR", "", ""},
		{"SKA", "Skagerrak", Sea, "", "", "DEN NTH NWY SWE", ""},
		{"SMY", "Smyrna", Coastal, "Turkey", "ANK ARM CON SYR", "AEG CON EAS SYR", ""},
		{"SPA", "Spain", Coastal, neutral, "GAS MAR POR", "", ""},
		{"STP", "St Petersburg", Coastal, "Russia", "FIN LVN MOS NWY", "", "Saint Petersburg"},
		{"SWE", "Sweden", Coastal, neutral, "DEN FIN NWY", "BAL BOT DEN FIN NWY SKA", ""},
		{"SYR", "Syria", Coastal, "", "ARM SMY", "EAS SMY", ""},
		{"TRI", "Trieste", Coastal, "Austria", "ALB BUD SER TYR VEN VIE", "ADR ALB VEN", ""},
		{"TUN", "Tunis", Coastal, neutral, "NAF", "ION NAF TYS WES", "Tunisia"},
		{"TUS", "Tuscany", Coastal, "", "PIE ROM VEN", "LYO PIE ROM TYS", ""},
		{"TYR", "Tyrolia", Inland, "", "BOH MUN PIE TRI VEN VIE", "", "TYL,TRL,Tyrol"},
		{"TYS", "Tyrrhenian Sea", Sea, "", "", "ION LYO NAP ROM TUN TUS WES", "TYN,TYH,Tyrrhenian"},
		{"UKR", "Ukraine", Inland, "", "GAL MOS RUM SEV WAR", "", ""},
		{"VEN", "Venice", Coastal, "Italy", "APU PIE ROM TRI TUS TYR", "ADR APU TRI", "Venezia"},
		{"VIE", "Vienna", Inland, "Austria", "BOH BUD GAL TRI TYR", "", ""},
		{"WAL", "Wales", Coastal, "", "LON LVP YOR", "ENG IRI LON LVP", ""},
		{"WAR", "Warsaw", Inland, "Russia", "GAL LVN MOS PRU SIL UKR", "", ""},
		{"WES", "Western Mediterranean", Sea, "", "", "LYO MAO NAF SPA/SC TUN TYS", "WMS,WME,West Med,Western Med,West Mediterranean"},
		{"YOR", "Yorkshire", Coastal, "", "EDI LON LVP WAL", "EDI LON NTH", "York"},
	}
}
