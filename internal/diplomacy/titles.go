package diplomacy

import "strings"

// titlesOf lists the rulers' titles and native names by which players address a
// power in their letters.
func titlesOf(power string) []string {
	return strings.Fields(map[string]string{
		"Austria": "Archduke Hungary Habsburg Österreich Osterreich Autriche",
		"England": "Britain British Britannia Albion Angleterre UK PM Minister",
		"France":  "Président Présidente Monsieur Frankreich",
		"Germany": "Kaiser Kaiserin Chancellor Deutschland Allemagne Prussia",
		"Italy":   "Italia Italie Pope Doge Duce",
		"Russia":  "Tsar Tsarina Czar Czarina Rossiya Russie",
		"Turkey":  "Sultan Sultana Pasha Ottoman Ottomans Türkiye Turquie",
	}[power])
}
