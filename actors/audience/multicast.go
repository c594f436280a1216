package audience

import (
	"slices"

	"github.com/asynkron/protoactor-go/actor"
	"github.com/asynkron/protoactor-go/remote"

	"felt/actors/messages"
	"felt/actors/system"
)

// Multicaster sends messages in order, and combines those for one other node into one message.
// Its zero value is ready to use. Flush must be called after the last Send.
type Multicaster struct{ pending []*multicast }

// multicast holds the messages for the actors of one node.
type multicast struct {
	Items []multicastItem `json:"items"`

	address string
	// releasers has one element per recipient of a pooled delivery.
	releasers []messages.Releaser
	// lastMessage is the source of the last item, and lastShared the latest Delivery.Shared that an item holds.
	lastMessage any
	lastShared  []byte
}

// multicastItem is one message with its recipients: Delivery, or else the registered message that Name and JSON encode.
type multicastItem struct {
	RecipientIDs []string           `json:"recipientIds"`
	Delivery     *messages.Delivery `json:"delivery,omitempty"`
	// ReusesShared replaces Delivery.Shared with that of the latest item that has one.
	ReusesShared bool   `json:"reusesShared,omitempty"`
	Name         string `json:"name,omitempty"`
	JSON         []byte `json:"json,omitempty"`
}

func init() { system.RegisterMessages(system.MessageTypes{"audience.multicast": &multicast{}}) }

// Send sends message at once to a local recipient, and holds it until Flush for a remote one.
// Consecutive messages for one node that are the same pointer are encoded once.
func (m *Multicaster) Send(sender actor.SenderContext, recipient *actor.PID, message any) {
	serializable, isSerializable := message.(remote.RootSerializable)
	if recipient.GetAddress() != sender.ActorSystem().Address() && isSerializable {
		m.getMulticast(recipient.GetAddress()).addRecipient(recipient.GetId(), serializable)
		return
	}
	if !isSerializable {
		m.Flush(sender) // an inline recipient may send messages that must arrive after the pending ones
	}
	sender.Send(recipient, message)
}

// Flush sends one message to each node that has pending messages.
func (m *Multicaster) Flush(sender actor.SenderContext) {
	for _, pending := range m.pending {
		sender.Send(system.GetDispatcherPID(pending.address), pending)
	}
	m.pending = nil
}

func (m *Multicaster) getMulticast(address string) *multicast {
	index := slices.IndexFunc(m.pending, func(pending *multicast) bool { return pending.address == address })
	if index < 0 {
		index, m.pending = len(m.pending), append(m.pending, &multicast{address: address})
	}
	return m.pending[index]
}

func (m *multicast) addRecipient(recipientID string, message remote.RootSerializable) {
	if delivery, ok := message.(*messages.Delivery); ok && delivery.Releaser != nil {
		m.releasers = append(m.releasers, delivery.Releaser)
	}
	if m.lastMessage != message {
		m.Items, m.lastMessage = append(m.Items, m.buildItem(message)), message
	}
	item := &m.Items[len(m.Items)-1]
	item.RecipientIDs = append(item.RecipientIDs, recipientID)
}

func (m *multicast) buildItem(message remote.RootSerializable) multicastItem {
	delivery, ok := message.(*messages.Delivery)
	if !ok {
		serialized, err := message.Serialize()
		if err != nil {
			panic(err) // every registered message can be encoded
		}
		envelope, _ := serialized.(*system.Envelope)
		return multicastItem{Name: envelope.GetName(), JSON: envelope.GetJson()}
	}
	item := multicastItem{Delivery: new(*delivery)}
	if shared := delivery.Shared; len(shared) > 0 && slices.Equal(shared, m.lastShared) {
		item.Delivery.Shared, item.ReusesShared = nil, true
	} else if len(shared) > 0 {
		m.lastShared = shared
	}
	return item
}

// Serialize also releases the deliveries, because the recipients get copies.
func (m *multicast) Serialize() (remote.RootSerialized, error) {
	serialized, err := system.Serialize(m)
	for _, releaser := range m.releasers {
		releaser.Release()
	}
	return serialized, err
}

// Dispatch implements system.Dispatchable.
func (m *multicast) Dispatch(s *system.System) {
	var lastShared []byte
	for _, item := range m.Items {
		var message any = item.Delivery
		switch {
		case item.Delivery == nil:
			var err error
			if message, err = (&system.Envelope{Name: item.Name, Json: item.JSON}).Deserialize(); err != nil {
				// err is not logged, because it can quote cards.
				s.Log.Error().Str("messageType", item.Name).Msg("remote message dropped: type is not registered or JSON decoding failed")
				continue
			}
		case item.ReusesShared:
			item.Delivery.Shared = lastShared
		case len(item.Delivery.Shared) > 0:
			lastShared = item.Delivery.Shared
		}
		for _, id := range item.RecipientIDs {
			s.Root.Send(s.NewLocalPID(id), message)
		}
	}
}
