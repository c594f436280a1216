package lab

import (
	"github.com/asynkron/protoactor-go/remote"

	"felt/actors/system"
)

// These messages can cross between nodes.
func init() {
	system.RegisterMessages(system.MessageTypes{
		"lab.tableChanged":    &tableChanged{},
		"lab.findTable":       &findTable{},
		"lab.listTables":      &listTables{},
		"lab.listBots":        &listBots{},
		"lab.stopMatch":       &stopMatch{},
		"lab.flushHands":      &flushHands{},
		"lab.tableStatus":     &Status{},
		"lab.tableList":       &tableList{},
		"lab.botList":         &botList{},
		"lab.matchStopped":    &matchStopped{},
		"lab.tableNotFound":   &tableNotFound{},
		"lab.botConnected":    &botConnected{},
		"lab.watchTable":      &watchTable{},
		"lab.seatAssigned":    &seatAssigned{},
		"lab.submit":          &submitAction{},
		"lab.delivery":        &delivery{},
		"lab.closeConnection": &closeConnection{},
	})
}

func (m *tableChanged) Serialize() (remote.RootSerialized, error)    { return system.Serialize(m) }
func (m *findTable) Serialize() (remote.RootSerialized, error)       { return system.Serialize(m) }
func (m *listTables) Serialize() (remote.RootSerialized, error)      { return system.Serialize(m) }
func (m *listBots) Serialize() (remote.RootSerialized, error)        { return system.Serialize(m) }
func (m *stopMatch) Serialize() (remote.RootSerialized, error)       { return system.Serialize(m) }
func (m *flushHands) Serialize() (remote.RootSerialized, error)      { return system.Serialize(m) }
func (s *Status) Serialize() (remote.RootSerialized, error)          { return system.Serialize(s) }
func (m *tableList) Serialize() (remote.RootSerialized, error)       { return system.Serialize(m) }
func (m *botList) Serialize() (remote.RootSerialized, error)         { return system.Serialize(m) }
func (m *matchStopped) Serialize() (remote.RootSerialized, error)    { return system.Serialize(m) }
func (m *tableNotFound) Serialize() (remote.RootSerialized, error)   { return system.Serialize(m) }
func (m *botConnected) Serialize() (remote.RootSerialized, error)    { return system.Serialize(m) }
func (m *watchTable) Serialize() (remote.RootSerialized, error)      { return system.Serialize(m) }
func (m *seatAssigned) Serialize() (remote.RootSerialized, error)    { return system.Serialize(m) }
func (m *submitAction) Serialize() (remote.RootSerialized, error)    { return system.Serialize(m) }
func (m *delivery) Serialize() (remote.RootSerialized, error)        { return system.Serialize(m) }
func (m *closeConnection) Serialize() (remote.RootSerialized, error) { return system.Serialize(m) }
