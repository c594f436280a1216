package socket

import (
	"errors"
	"io"
	"slices"
	"unicode/utf8"

	"github.com/gobwas/ws"
)

// parseInput handles the next bytes of the stream. It may modify data, and does not retain it.
// Only a frame that is split across reads is copied.
func (s *Socket) parseInput(data []byte) {
	if s.isClosing.Load() {
		return
	}
	hasPartialFrame := len(s.partialFrame) > 0
	if hasPartialFrame {
		data = append(s.partialFrame, data...)
	}
	remaining := data
	for len(remaining) > 0 && !s.isClosing.Load() {
		size := s.parseFrame(remaining)
		if size == 0 {
			break
		}
		remaining = remaining[size:]
	}
	switch {
	case len(remaining) == 0:
		s.partialFrame = nil
	case hasPartialFrame && len(remaining) == len(data):
		s.partialFrame = data
	default:
		s.partialFrame = slices.Clone(remaining)
	}
}

// parseFrame handles the frame at the start of data and returns its size, or 0 if it is incomplete or invalid.
func (s *Socket) parseFrame(data []byte) (size int) {
	reader := &s.reader
	reader.Reset(data)
	defer reader.Reset(nil)
	header, err := ws.ReadHeaderBuffer(reader, s.header[:])
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return 0
	}
	state := ws.StateServerSide
	if s.isFragmented {
		state = state.Set(ws.StateFragmented)
	}
	if err == nil {
		err = ws.CheckHeader(header, state)
	}
	switch {
	case err != nil:
		s.Close(int(ws.StatusProtocolError), err.Error())
		return 0
	case header.OpCode.IsData() && header.Length > int64(s.maxMessageBytes-len(s.fragments)):
		s.Close(int(ws.StatusMessageTooBig), "the message is too large")
		return 0
	case header.Length > int64(reader.Len()):
		return 0
	}
	start := len(data) - reader.Len()
	payload := data[start : start+int(header.Length)]
	ws.Cipher(payload, header.Mask, 0)
	s.handleFrame(header, payload)
	return start + len(payload)
}

func (s *Socket) handleFrame(header ws.Header, payload []byte) {
	listener := *s.listener.Load()
	switch header.OpCode {
	case ws.OpPing:
		listener.OnControlFrame()
		s.Write(ws.MustCompileFrame(ws.NewPongFrame(payload)))
	case ws.OpPong:
		listener.OnControlFrame()
	case ws.OpClose:
		s.handleCloseFrame(payload)
	default:
		// A binary frame is treated as text, because some clients send JSON in binary frames.
		if s.isFragmented || !header.Fin {
			s.fragments, s.isFragmented = append(s.fragments, payload...), !header.Fin
			if s.isFragmented {
				return
			}
			payload, s.fragments = s.fragments, nil
		}
		if !utf8.Valid(payload) {
			s.Close(int(ws.StatusInvalidFramePayloadData), "the message is not UTF-8")
			return
		}
		listener.OnMessage(payload)
	}
}

func (s *Socket) handleCloseFrame(payload []byte) {
	if len(payload) == 0 {
		s.sendCloseFrame(nil)
		return
	}
	code, reason := ws.ParseCloseFrameData(payload)
	if ws.CheckCloseFrameData(code, reason) != nil {
		code = ws.StatusProtocolError
	}
	s.Close(int(code), "")
}
