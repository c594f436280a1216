// Package wire is the protocol between the pool and a worker: one length-prefixed binary request, then one reply.
package wire

import (
	"bufio"
	"encoding/binary"
	"errors"
	"io"
	"slices"
)

const (
	headerBytes = 4
	// maxFrameBytes exceeds the maximum source size and the maximum log size.
	maxFrameBytes = 1 << 20
)

// ErrMalformed reports a frame that is not a valid message.
var ErrMalformed = errors.New("malformed message on a worker's pipe")

// Message is a *Request or a *Reply.
type Message interface {
	codeFields(*codec)
}

// Pipe is one endpoint of the protocol. It is not safe for concurrent use.
type Pipe struct {
	in     *bufio.Reader
	out    io.Writer
	buffer []byte
	codec  codec
}

// NewPipe returns a Pipe that reads from in and writes to out.
func NewPipe(in io.Reader, out io.Writer) *Pipe {
	return &Pipe{in: bufio.NewReader(in), out: out, buffer: make([]byte, headerBytes, 512)}
}

// Send writes a message in a single call.
func (p *Pipe) Send(message Message) error {
	p.codec = codec{data: p.buffer[:headerBytes]}
	message.codeFields(&p.codec)
	p.buffer = p.codec.data
	binary.LittleEndian.PutUint32(p.buffer, uint32(len(p.buffer)-headerBytes))
	_, err := p.out.Write(p.buffer)
	return err
}

// Receive decodes the next frame into message. It does not reuse the slices
// that message referenced, so the caller may retain them.
func (p *Pipe) Receive(message Message) error {
	header := p.buffer[:headerBytes]
	if _, err := io.ReadFull(p.in, header); err != nil {
		return err
	}
	size := binary.LittleEndian.Uint32(header)
	if size > maxFrameBytes {
		return ErrMalformed
	}
	p.buffer = slices.Grow(p.buffer[:0], int(size))[:size]
	if _, err := io.ReadFull(p.in, p.buffer); err != nil {
		return err
	}
	p.codec = codec{data: p.buffer, isDecoding: true}
	if message.codeFields(&p.codec); p.codec.failed || len(p.codec.data) > 0 {
		return ErrMalformed
	}
	return nil
}
