package tournament

import (
	"github.com/segmentio/encoding/json"

	"felt/protocol/tournament"
)

// maxCachedPages bounds the encodings kept of one view.
const maxCachedPages = 16

// pageCache holds the encoded pages of the latest view, so that each is encoded once however many read it.
type pageCache struct {
	view         *tournament.View
	encodedPages map[tournament.Page][]byte
}

func (c *pageCache) encodePage(view *tournament.View, page tournament.Page) []byte {
	if c.view != view {
		c.view, c.encodedPages = view, map[tournament.Page][]byte{}
	}
	encoded := c.encodedPages[page]
	if encoded == nil {
		var err error
		if encoded, err = json.Marshal(new(view.SelectPage(page))); err != nil {
			panic(err) // every view can be encoded
		}
		if len(c.encodedPages) < maxCachedPages {
			c.encodedPages[page] = encoded
		}
	}
	return encoded
}
