package ask

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/bluffsim/bluffsim/experiments"
	"github.com/bluffsim/bluffsim/internal/atomicfile"
	"github.com/bluffsim/bluffsim/internal/plainfile"
	"github.com/bluffsim/bluffsim/internal/usage"
)

// MaxQueued is how many studies may run or wait at once.
const MaxQueued = 8

const keptLines = 12

// A Job is a study to start, or a stored run to go on with.
type Job struct {
	Name     string           `json:"name"` // of its folder
	Title    string           `json:"title"`
	Question url.Values       `json:"question,omitempty"` // nil for a stored run
	More     experiments.More `json:"more,omitzero"`
}

// A Status says how a job stands.
type Status struct {
	Job
	Ahead    int // jobs before it; 0 is the one that runs
	Stopping bool
	Started  time.Time
	Progress experiments.Progress
	Lines    []string // the last that it said
	Err      error    // why it failed, in which case it has left the queue
}

// Work carries out a job. The options only report its progress.
type Work func(ctx context.Context, job Job, o experiments.Options) error

// A Queue runs one job at a time. It keeps the jobs in a file, so that they go
// on after a restart. Many goroutines may use it.
type Queue struct {
	runs    string
	work    Work
	ctx     context.Context
	close   func()
	working sync.WaitGroup

	mu     sync.Mutex
	jobs   []*Status
	failed []*Status
	stop   func() // the job that runs; nil if none does
}

// OpenQueue goes on with the jobs that were left in a runs folder. A queue that
// cannot be read is reported, and an empty one returned. It must be closed.
func OpenQueue(runs string, work Work) (*Queue, error) {
	q := &Queue{runs: runs, work: work}
	q.ctx, q.close = context.WithCancel(context.Background())
	data, err := plainfile.Read(q.path(), 8<<20)
	if errors.Is(err, fs.ErrNotExist) {
		return q, nil
	}
	var jobs []Job
	if err == nil {
		err = json.Unmarshal(data, &jobs)
	}
	if err != nil {
		return q, fmt.Errorf("%s: %w", q.path(), err)
	}
	q.mu.Lock()
	defer q.mu.Unlock()
	for _, job := range jobs {
		if filepath.IsLocal(job.Name) {
			q.jobs = append(q.jobs, &Status{Job: job})
		}
	}
	q.startNext()
	return q, nil
}

func (q *Queue) path() string { return filepath.Join(q.runs, "queue.json") }

// Close stops the job that runs, and leaves it in the file.
func (q *Queue) Close() {
	q.close()
	q.working.Wait()
}

// Add queues a job, and returns the name of its folder. One without a name gets
// one from the time and its command. A job that is queued already is not added.
func (q *Queue) Add(job Job, command string) (string, error) {
	q.mu.Lock()
	defer q.mu.Unlock()
	for _, s := range q.jobs {
		if s.Name == job.Name || job.Question != nil && s.Question.Encode() == job.Question.Encode() {
			return s.Name, nil
		}
	}
	if len(q.jobs) >= MaxQueued {
		return "", usage.Errorf("%d studies are running or waiting, which is the limit. Stop one under Answers, or let one finish", MaxQueued)
	}
	if job.Name == "" {
		job.Name = q.freeName(time.Now().Format("20060102-150405-") + command)
	}
	q.jobs = append(q.jobs, &Status{Job: job})
	if err := q.save(); err != nil {
		q.jobs = q.jobs[:len(q.jobs)-1]
		return "", err
	}
	q.failed = slices.DeleteFunc(q.failed, named(job.Name))
	q.startNext()
	return job.Name, nil
}

func named(name string) func(*Status) bool { return func(s *Status) bool { return s.Name == name } }

func (q *Queue) freeName(first string) string {
	for name, n := first, 2; ; name, n = fmt.Sprint(first, "-", n), n+1 {
		if _, err := os.Lstat(filepath.Join(q.runs, name)); err != nil && !slices.ContainsFunc(slices.Concat(q.jobs, q.failed), named(name)) {
			return name
		}
	}
}

// save writes the jobs that should go on after a restart.
func (q *Queue) save() error {
	var jobs []Job
	for _, s := range q.jobs {
		if !s.Stopping {
			jobs = append(jobs, s.Job)
		}
	}
	if jobs == nil {
		if err := os.Remove(q.path()); !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		return nil
	}
	data, err := json.Marshal(jobs)
	if err = errors.Join(err, os.MkdirAll(q.runs, 0o777)); err != nil {
		return err
	}
	return atomicfile.Write(q.path(), data)
}

// Stop takes a job out of the queue. The games that it has played are kept.
func (q *Queue) Stop(name string) error {
	q.mu.Lock()
	defer q.mu.Unlock()
	switch i := slices.IndexFunc(q.jobs, named(name)); {
	case i == 0 && q.stop != nil:
		q.jobs[0].Stopping = true
		q.stop()
	case i >= 0:
		q.jobs = slices.Delete(q.jobs, i, i+1)
	}
	return q.save()
}

// Jobs returns those that run or wait, in order, and then the last few that failed.
func (q *Queue) Jobs() []Status {
	q.mu.Lock()
	defer q.mu.Unlock()
	var all []Status
	for i, s := range slices.Concat(q.jobs, q.failed) {
		all = append(all, *s)
		all[i].Ahead, all[i].Lines = i, slices.Clone(s.Lines)
	}
	return all
}

func (q *Queue) startNext() {
	if q.stop != nil || len(q.jobs) == 0 || q.ctx.Err() != nil {
		return
	}
	ctx, stop := context.WithCancel(q.ctx)
	s := q.jobs[0]
	q.stop, s.Started = stop, time.Now()
	q.working.Go(func() {
		defer stop()
		err := q.work(ctx, s.Job, q.reportTo(s))
		q.mu.Lock()
		defer q.mu.Unlock()
		if q.ctx.Err() != nil {
			return
		}
		q.jobs, q.stop = q.jobs[1:], nil
		if s.Stopping && errors.Is(err, context.Canceled) {
			err = nil
		}
		if s.Err = errors.Join(err, q.save()); s.Err != nil {
			q.failed = append(q.failed[max(len(q.failed)-MaxQueued+1, 0):], s)
		}
		q.startNext()
	})
}

func (q *Queue) reportTo(s *Status) experiments.Options {
	return experiments.Options{
		Progress: func(p experiments.Progress) {
			q.mu.Lock()
			defer q.mu.Unlock()
			s.Progress = p
		},
		Log: func(line string) {
			q.mu.Lock()
			defer q.mu.Unlock()
			s.Lines = append(s.Lines[max(len(s.Lines)-keptLines+1, 0):], line)
		},
	}
}
