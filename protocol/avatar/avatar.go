// Package avatar draws an arena player's portrait from its styleSeed.
package avatar

import (
	"crypto/sha256"
	"fmt"
	"strconv"
	"strings"
)

// Shapes lie on a 64-unit square, around a head centred on (32, 36). They use attributes and no
// style sheet, so that a page under a strict Content-Security-Policy can inline them.
// FUR and LIGHT are placeholders for the seed's colours.
var characters = []struct{ name, behind, face string }{
	{"fox", `<path d="M12 30 13 8l16 12zM52 30 51 8 35 20z" fill="FUR"/>`,
		`<path d="M13 40q12-2 19 5 7-7 19-5-3 16-19 16T13 40z" fill="LIGHT"/><circle cx="32" cy="43" r="2.2"/>`},
	{"bear", `<g fill="LIGHT" stroke="FUR" stroke-width="4"><circle cx="16" cy="19" r="5"/><circle cx="48" cy="19" r="5"/></g>`,
		`<ellipse cx="32" cy="46" rx="10" ry="8" fill="LIGHT"/><ellipse cx="32" cy="42" rx="3.2" ry="2.2"/>`},
	{"owl", `<path d="M12 32 10 12l18 7zM52 32l2-20-18 7z" fill="FUR"/>`,
		`<g fill="LIGHT"><circle cx="24" cy="34" r="9"/><circle cx="40" cy="34" r="9"/></g><path d="M29 40h6l-3 5z" fill="#f2b134"/>`},
	{"rabbit", `<g fill="LIGHT" stroke="FUR" stroke-width="4"><ellipse cx="23" cy="14" rx="3.5" ry="9"/><ellipse cx="41" cy="14" rx="3.5" ry="9"/></g>`,
		`<ellipse cx="32" cy="47" rx="8" ry="6" fill="LIGHT"/><path d="M29.5 41h5L32 44z" fill="#e8738c"/>`},
	{"shark", `<path d="M24 19Q28 5 41 4q-4 7-1 15zM13 38 3 49l14-1zM51 38l10 11-14-1z" fill="FUR"/>`,
		`<path d="M13 42q19-3 38 0-5 14-19 14T13 42z" fill="LIGHT"/>`},
	{"robot", `<g fill="FUR"><path d="M31 9h2v9h-2zM7 30h50v12H7z"/><circle cx="32" cy="8" r="3.5"/><rect x="12" y="16" width="40" height="40" rx="7"/></g>`,
		`<rect x="16" y="26" width="32" height="26" rx="4" fill="LIGHT"/>`},
}

var eyes = []string{
	`<circle cx="24" cy="34" r="2.8"/><circle cx="40" cy="34" r="2.8"/>`,
	`<path d="M16 30h32v2h-2q0 7-6 7t-6-7h-4q0 7-6 7t-6-7h-2z"/>`,
	`<circle cx="24" cy="34" r="2.8"/><path d="M36 34h8" stroke="#1d2129" stroke-width="2" stroke-linecap="round"/>`,
	`<path d="m19 30 10 3q-1 4-5 4t-5-7zM45 30l-10 3q1 4 5 4t5-7z"/>`,
	`<g fill="#fff"><circle cx="24" cy="34" r="5"/><circle cx="40" cy="34" r="5"/></g><circle cx="25.5" cy="34" r="2.4"/><circle cx="41.5" cy="34" r="2.4"/>`,
}

var mouths = []string{"M27 48q5 4 10 0", "M28 49h8", "M28 50q6 1 9-3", "M27 48q2.5 3 5 0 2.5 3 5 0"}

// marks holds the four suit symbols, drawn on the forehead.
var marks = []string{
	`<path d="M32 17q7 6 3 7.5L33 24l1 2h-4l1-2-2 .5Q25 23 32 17z"/>`,
	`<path d="M32 26q-7-5-3-8 2-1 3 1 1-2 3-1 4 3-3 8z" fill="#c2262e"/>`,
	`<path d="m32 17 3.5 4.5L32 26l-3.5-4.5z" fill="#c2262e"/>`,
	`<circle cx="32" cy="19.5" r="2"/><circle cx="29.7" cy="22.5" r="2"/><circle cx="34.3" cy="22.5" r="2"/><path d="m32 21 1.5 5h-3z"/>`,
}

func deriveTraits(seed int64) [sha256.Size]byte {
	return sha256.Sum256(strconv.AppendInt(nil, seed, 10))
}

func selectByTrait[T any](options []T, trait byte) T { return options[int(trait)%len(options)] }

// ChooseCharacter returns the name of seed's character, which is a player's styleType.
func ChooseCharacter(seed int64) string { return selectByTrait(characters, deriveTraits(seed)[0]).name }

// RenderSVG returns seed's avatar. It contains no user-supplied text.
func RenderSVG(seed int64) string {
	t := deriveTraits(seed)
	character, hue := selectByTrait(characters, t[0]), int(t[1])*360/256
	colours := strings.NewReplacer("FUR", fmt.Sprintf("hsl(%d,62%%,62%%)", hue), "LIGHT", fmt.Sprintf("hsl(%d,70%%,91%%)", hue))
	return colours.Replace(fmt.Sprintf(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 64 64" fill="#1d2129">`+
		`<rect width="64" height="64" rx="12" fill="hsl(%d,40%%,24%%)"/>%s<circle cx="32" cy="36" r="20" fill="FUR"/>%s%s%s`+
		`<path d="%s" fill="none" stroke="#1d2129" stroke-width="1.8" stroke-linecap="round"/></svg>`,
		(hue+120+int(t[2])/2)%360, character.behind, character.face, selectByTrait(eyes, t[3]), selectByTrait(marks, t[4]), selectByTrait(mouths, t[5])))
}
