package tournament

import (
	"github.com/asynkron/protoactor-go/remote"
	"github.com/segmentio/encoding/json"

	"felt/actors/system"
	"felt/protocol/tournament"
)

// Request reads a tournament, after applying Command if that is set.
type Request struct {
	Code    string              `json:"code"`
	UserID  string              `json:"userId"`
	Page    tournament.Page     `json:"page"`
	Command *tournament.Command `json:"command,omitempty"`
	// RequiresMembership hides the tournament unless UserID is its director or an entrant.
	RequiresMembership bool `json:"requiresMembership,omitempty"`
	// IsForwarded is set once a directory has sent it to another node, which does not forward it again.
	IsForwarded bool `json:"forwarded,omitempty"`
}

// Response has either an Error, or the parts of a tournament.Response.
type Response struct {
	Error *tournament.Error `json:"error,omitempty"`
	// View is the encoded page. Readers share it, so it is read-only.
	View json.RawMessage         `json:"view,omitempty"`
	Me   *tournament.EntrantView `json:"me,omitempty"`
}

// These messages can cross between nodes.
func init() {
	system.RegisterMessages(system.MessageTypes{"tournament.request": &Request{}, "tournament.response": &Response{}})
}

func (r *Request) Serialize() (remote.RootSerialized, error)  { return system.Serialize(r) }
func (r *Response) Serialize() (remote.RootSerialized, error) { return system.Serialize(r) }
