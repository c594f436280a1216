package avatar_test

import (
	"encoding/xml"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"felt/protocol/avatar"
)

func TestSeedsGiveDistinctWellFormedPortraits(t *testing.T) {
	portraits, characters := map[string]bool{}, map[string]bool{}
	for seed := range int64(200) {
		svg := avatar.RenderSVG(seed)
		require.NoError(t, xml.Unmarshal([]byte(svg), new(struct{})))
		require.NotRegexp(t, `style|FUR|LIGHT|%!`, svg)
		portraits[svg], characters[avatar.ChooseCharacter(seed)] = true, true
	}
	assert.Len(t, portraits, 200)
	assert.Len(t, characters, 6)
}
