package rooms

// MaxChatLength is the length limit of a chat message, in characters.
const MaxChatLength = 300

// ChatEntry is one chat message. It is stored with the room.
type ChatEntry struct {
	// ID counts the room's messages from 1.
	ID          int64  `json:"id"`
	UserID      string `json:"userId"`
	DisplayName string `json:"displayName"`
	Text        string `json:"text"`
	SentAt      int64  `json:"sentAt"`
}

// ChatMessage is the broadcast of a chat.send.
type ChatMessage struct {
	Envelope
	RoomID string `json:"roomId"`
	ChatEntry
}

// ChatHistory follows the room.snapshot that a connection gets when it attaches, if the room has any chat.
type ChatHistory struct {
	Envelope
	RoomID string `json:"roomId"`
	// Messages are the latest, oldest first.
	Messages []ChatEntry `json:"messages"`
}
