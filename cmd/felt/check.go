package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"runtime"
	"runtime/debug"
	"strconv"

	"github.com/segmentio/encoding/json"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"felt/protocol/phh"
)

const (
	// maxQueuedBatches bounds memory use on a machine with many cores.
	maxQueuedBatches = 32
	// The live heap is a few batches, so the default GC target would collect every
	// few milliseconds. checkMemoryLimit caps the target while a large hand is parsed.
	checkGCPercent   = 800
	checkMemoryLimit = 128 << 20
)

type checkCommand struct {
	JSON  bool     `help:"Print one JSON object per hand, in file order."`
	Files []string `arg:"" name:"file" help:"Hand histories (.phh or .phhs), or - for standard input."`
}

// Help is the long text of `felt check --help`.
func (*checkCommand) Help() string {
	return `Replays no-limit hold'em hands in the PHH format through Felt's rules. A hand fails at its first illegal action, ` +
		`or if its finishing_stacks or winnings is a wrong payout. The exit status is 1 if any hand fails or any file cannot be read.

A file may be of any size. A hand may have up to 10 players, 100,000 actions and 2 MiB. See docs/hand-histories.md.`
}

func (c *checkCommand) Run() error {
	debug.SetGCPercent(checkGCPercent)
	debug.SetMemoryLimit(checkMemoryLimit)
	return c.checkFiles(os.Stdin, os.Stdout)
}

func (c *checkCommand) checkFiles(stdin io.Reader, out io.Writer) error {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	// The queue keeps the jobs in input order, and bounds how many run at once.
	queue := make(chan *checkJob, min(4*runtime.GOMAXPROCS(0), maxQueuedBatches))
	go c.enqueueFiles(ctx, stdin, queue)

	var handCount, failedCount int
	var fileErrors []error
	for job := range queue {
		<-job.done
		file := job.file
		if file.ctx.Err() != nil {
			continue
		}
		handCount, failedCount = handCount+job.handCount, failedCount+job.failedCount
		file.handCount += job.handCount
		if errors.Is(job.err, io.EOF) {
			job.err = nil
			if file.handCount == 0 {
				job.err = errors.New("no hands found")
			}
			file.cancel()
		}
		if job.err != nil {
			fileErrors = append(fileErrors, fmt.Errorf("%s: %w", file.name, job.err))
			file.cancel()
		}
		if job.report.Len() == 0 {
			continue
		}
		if _, err := out.Write(job.report.Bytes()); err != nil {
			return err
		}
	}

	if failedCount > 0 {
		return errors.Join(append(fileErrors, fmt.Errorf("%d of %s failed", failedCount, formatHandCount(handCount)))...)
	}
	if !c.JSON && handCount > 0 {
		if _, err := fmt.Fprintf(out, "%s ok\n", formatHandCount(handCount)); err != nil {
			return err
		}
	}
	return errors.Join(fileErrors...)
}

func formatHandCount(handCount int) string {
	if handCount == 1 {
		return "1 hand"
	}
	return strconv.Itoa(handCount) + " hands"
}

// historyFile is one input. Cancelling its context discards its remaining jobs.
type historyFile struct {
	name      string
	ctx       context.Context
	cancel    context.CancelFunc
	handCount int
}

// checkJob is the result of checking one batch. A file's last job has no batch,
// and its err is io.EOF or the read error.
type checkJob struct {
	file *historyFile
	done chan struct{}

	report                 bytes.Buffer
	handCount, failedCount int
	err                    error
}

func (c *checkCommand) enqueueFiles(ctx context.Context, stdin io.Reader, queue chan<- *checkJob) {
	defer close(queue)
	for _, name := range c.Files {
		file := &historyFile{name: name}
		file.ctx, file.cancel = context.WithCancel(ctx)
		lastJob := &checkJob{file: file, done: make(chan struct{}), err: c.enqueueBatches(file, stdin, queue)}
		close(lastJob.done)
		select {
		case queue <- lastJob:
		case <-ctx.Done():
			return
		}
	}
}

// enqueueBatches starts a job for each batch of file. It returns io.EOF after the last.
func (c *checkCommand) enqueueBatches(file *historyFile, source io.Reader, queue chan<- *checkJob) error {
	if file.name != "-" {
		osFile, err := os.Open(file.name)
		if err != nil {
			return errors.Unwrap(err) // the caller adds the file name
		}
		defer func() { _ = osFile.Close() }()
		if info, err := osFile.Stat(); err == nil && info.IsDir() {
			return errors.New("is a directory; pass the files in it")
		}
		source = osFile
	}
	splitter := phh.NewSplitter(transform.NewReader(source, unicode.BOMOverride(transform.Nop)))
	for file.ctx.Err() == nil {
		batch, err := splitter.ReadBatch()
		if err != nil {
			return err
		}
		job := &checkJob{file: file, done: make(chan struct{})}
		select {
		case queue <- job:
		case <-file.ctx.Done():
			continue
		}
		go job.checkBatch(&batch, c.JSON)
		if len(batch.Text) > phh.BatchBytes {
			<-job.done // a syntax tree is over 30 times its text, so large hands are parsed one at a time
		}
	}
	return file.ctx.Err()
}

func (j *checkJob) checkBatch(batch *phh.Batch, asJSON bool) {
	defer close(j.done)
	encoder := json.NewEncoder(&j.report)
	encoder.SetEscapeHTML(false)
	j.err = batch.Read(func(hand *phh.History) {
		number, err := strconv.Atoi(hand.Name)
		if err != nil {
			number = batch.FirstHand + j.handCount
		}
		j.handCount++
		result := hand.Check()
		if result.Err != nil {
			j.failedCount++
		}
		switch {
		case asJSON:
			_ = encoder.Encode(newHandLine(j.file.name, number, &result)) // encoding finite numbers to a buffer cannot fail
		case result.IllegalAction != phh.NoAction:
			fmt.Fprintf(&j.report, "%s: hand %d: actions[%d] %v\n", j.file.name, number, result.IllegalAction, result.Err)
		case result.Err != nil:
			fmt.Fprintf(&j.report, "%s: hand %d: %v\n", j.file.name, number, result.Err)
		}
	})
}

// handLine is one line of `felt check --json`.
type handLine struct {
	File          string     `json:"file"`
	Hand          int        `json:"hand"`
	OK            bool       `json:"ok"`
	FinalStacks   []*float64 `json:"finalStacks,omitempty"` // null where the stack is unknown
	Rake          float64    `json:"rake,omitempty"`
	Unfinished    bool       `json:"unfinished,omitempty"`
	IllegalAction *int       `json:"illegalAction,omitempty"`
	Error         string     `json:"error,omitempty"`
}

func newHandLine(file string, number int, result *phh.CheckResult) *handLine {
	line := &handLine{File: file, Hand: number, OK: result.Err == nil, Rake: result.Rake, Unfinished: result.Unfinished}
	line.FinalStacks = make([]*float64, len(result.FinalStacks))
	for seat, stack := range result.FinalStacks {
		if !math.IsInf(stack, 0) {
			line.FinalStacks[seat] = &result.FinalStacks[seat]
		}
	}
	if result.IllegalAction != phh.NoAction {
		line.IllegalAction = &result.IllegalAction
	}
	if result.Err != nil {
		line.Error = result.Err.Error()
	}
	return line
}
