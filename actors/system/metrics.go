package system

import (
	"cmp"
	"slices"
	"strings"

	"github.com/asynkron/protoactor-go/actor"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
)

type instruments struct {
	wait, handling                *prometheus.HistogramVec
	panics, restarts, deadLetters *prometheus.CounterVec
}

var (
	kindLabelNames = []string{"kind"}
	liveDesc       = prometheus.NewDesc("felt_actors", "Live actors.", kindLabelNames, nil)
	depthDesc      = prometheus.NewDesc("felt_actor_mailbox_depth", "Messages waiting in all mailboxes of the kind.", kindLabelNames, nil)
	maxDepthDesc   = prometheus.NewDesc("felt_actor_mailbox_depth_max", "Messages waiting in the kind's fullest mailbox.", kindLabelNames, nil)
)

func (s *System) registerMetrics() {
	metrics := promauto.With(s.Metrics)
	newHistogram := func(name, help string) *prometheus.HistogramVec {
		return metrics.NewHistogramVec(prometheus.HistogramOpts{Name: name, Help: help, Buckets: prometheus.ExponentialBuckets(1e-6, 4, 11)}, kindLabelNames)
	}
	newCounter := func(name, help string) *prometheus.CounterVec {
		return metrics.NewCounterVec(prometheus.CounterOpts{Name: name, Help: help}, kindLabelNames)
	}
	s.instruments = instruments{
		wait:        newHistogram("felt_actor_mailbox_wait_seconds", "Time in the mailbox, of one message in 16."),
		handling:    newHistogram("felt_actor_handling_seconds", "Time to handle one message in 16, with the idle actors that it ran in turn."),
		panics:      newCounter("felt_actor_panics_total", "Messages whose handler panicked."),
		restarts:    newCounter("felt_actor_restarts_total", "Actors restarted by their supervisor."),
		deadLetters: newCounter("felt_actor_dead_letters_total", "Messages sent to an actor that had stopped."),
	}
	s.Metrics.MustRegister(actorCollector{s})
	s.EventStream.Subscribe(func(event any) {
		if deadLetter, ok := event.(*actor.DeadLetterEvent); ok {
			if _, isSystem := deadLetter.Message.(actor.SystemMessage); !isSystem {
				s.instruments.deadLetters.WithLabelValues(s.parseKind(deadLetter.PID.GetId())).Inc()
			}
		}
	})
}

// parseKind returns the kind in an actor ID such as "lobby/room$7/seat$a".
func (s *System) parseKind(id string) string {
	name, _, _ := strings.Cut(id[strings.LastIndexByte(id, '/')+1:], "$")
	s.mu.Lock()
	defer s.mu.Unlock()
	if slices.ContainsFunc(s.kinds, func(k *Kind) bool { return k.name == name }) {
		return name
	}
	return "other"
}

// actorCollector counts actors and queued messages at scrape time, which keeps the cost off the message path.
type actorCollector struct{ system *System }

func (actorCollector) Describe(out chan<- *prometheus.Desc) {
	out <- liveDesc
	out <- depthDesc
	out <- maxDepthDesc
}

func (c actorCollector) Collect(out chan<- prometheus.Metric) {
	for _, kind := range c.system.CountActors() {
		out <- prometheus.MustNewConstMetric(liveDesc, prometheus.GaugeValue, float64(kind.Live), kind.Kind)
		out <- prometheus.MustNewConstMetric(depthDesc, prometheus.GaugeValue, float64(kind.Mailbox), kind.Kind)
		out <- prometheus.MustNewConstMetric(maxDepthDesc, prometheus.GaugeValue, float64(kind.MaxMailboxDepth), kind.Kind)
	}
}

// KindCount is the number of actors of one kind and of their queued messages.
type KindCount struct {
	Kind            string `json:"kind"`
	Live            int    `json:"live"`
	Mailbox         int    `json:"mailbox"`
	MaxMailboxDepth int    `json:"deepestMailbox"`
}

// CountActors counts the live actors of every kind.
func (s *System) CountActors() []KindCount {
	s.mu.Lock()
	defer s.mu.Unlock()
	counts := make([]KindCount, len(s.kinds))
	byKind := make(map[*Kind]*KindCount, len(s.kinds))
	for i, kind := range s.kinds {
		counts[i].Kind, byKind[kind] = kind.name, &counts[i]
	}
	for _, m := range s.mailboxes {
		count, depth := byKind[m.kind], m.UserMessageCount()
		count.Live++
		count.Mailbox += depth
		count.MaxMailboxDepth = max(count.MaxMailboxDepth, depth)
	}
	return counts
}

// Labelled is an actor with a label in the supervision tree.
type Labelled interface {
	// GetLabel is called from another goroutine, so it must read only immutable fields.
	GetLabel() string
}

// ActorNode is an actor and its children.
type ActorNode struct {
	ID       string       `json:"id"`
	Kind     string       `json:"kind"`
	Label    string       `json:"label,omitempty"`
	Mailbox  int          `json:"mailbox"`
	Messages uint64       `json:"messages"`
	Children []*ActorNode `json:"children,omitempty"`

	parent string
}

// BuildTree returns the top-level actors with their descendants.
func (s *System) BuildTree() []*ActorNode {
	s.mu.Lock()
	nodes := make([]*ActorNode, 0, len(s.mailboxes))
	for id, m := range s.mailboxes {
		node := &ActorNode{ID: id, Kind: m.kind.name, Mailbox: m.UserMessageCount(), Messages: m.postedCount.Load(), parent: m.getContext().Parent().GetId()}
		if labelled, ok := m.receiver.(Labelled); ok {
			node.Label = labelled.GetLabel()
		}
		nodes = append(nodes, node)
	}
	s.mu.Unlock()

	// In this order a parent comes before its children, whose IDs begin with its own.
	slices.SortFunc(nodes, func(a, b *ActorNode) int { return cmp.Compare(a.ID, b.ID) })
	byID := make(map[string]*ActorNode, len(nodes))
	roots := []*ActorNode{}
	for _, node := range nodes {
		byID[node.ID] = node
		if parent := byID[node.parent]; parent != nil {
			parent.Children = append(parent.Children, node)
		} else {
			roots = append(roots, node)
		}
	}
	return roots
}
