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
	// A job that was stopped or has failed is held, until it is taken up again or removed.
	Stopped bool   `json:"stopped,omitempty"`
	Failure string `json:"failure,omitempty"` // why, in a page's words
}

// Held reports whether the job neither runs nor waits.
func (j Job) Held() bool { return j.Stopped || j.Failure != "" }

// A Status says how a job stands.
type Status struct {
	Job
	Ahead    int // jobs before it; 0 is the one that runs
	Stopping bool
	Progress experiments.Progress
	News     []string // the last that it said

	began  time.Time // when it came to its own games
	before int64     // the games of other work, by then
}

// Played counts the run's games, with those from before it was resumed.
func (s Status) Played() int64 {
	if s.began.IsZero() {
		return 0
	}
	return s.Progress.Stored + s.Progress.Sum - s.before
}

// Left forecasts the time to the run's last game, or is 0 if it is too early to tell.
func (s Status) Left() time.Duration {
	fresh, took := s.Played()-s.Progress.Stored, time.Since(s.began)
	if fresh <= 0 || took < time.Second {
		return 0
	}
	return time.Duration(min(float64(took)*float64(max(s.Progress.Most-s.Played(), 1))/float64(fresh), 1<<62))
}

// Work carries out a job. The options only report its progress. Its error is shown on a page.
type Work func(ctx context.Context, job Job, o experiments.Options) error

// A Queue runs one job at a time. It keeps the jobs in a file, so that they go
// on after a restart. Many goroutines may use it.
type Queue struct {
	runs    string
	work    Work
	ctx     context.Context
	close   func()
	working sync.WaitGroup

	mu   sync.Mutex
	jobs []*Status
	held []*Status
	stop func() // the job that runs; nil if none does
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
		switch {
		case !filepath.IsLocal(job.Name):
		case job.Held():
			q.held = append(q.held, &Status{Job: job})
		default:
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
	jobs, held := q.jobs, q.held
	job.Stopped, job.Failure = false, ""
	q.jobs, q.held = append(q.jobs, &Status{Job: job}), slices.DeleteFunc(slices.Clone(held), named(job.Name))
	if err := q.save(); err != nil {
		q.jobs, q.held = jobs, held
		return "", err
	}
	q.startNext()
	return job.Name, nil
}

func named(name string) func(*Status) bool { return func(s *Status) bool { return s.Name == name } }

func (q *Queue) freeName(first string) string {
	for name, n := first, 2; ; name, n = fmt.Sprint(first, "-", n), n+1 {
		if _, err := os.Lstat(filepath.Join(q.runs, name)); err != nil && !slices.ContainsFunc(slices.Concat(q.jobs, q.held), named(name)) {
			return name
		}
	}
}

// save writes the jobs, for a restart.
func (q *Queue) save() error {
	var jobs []Job
	for _, s := range slices.Concat(q.jobs, q.held) {
		job := s.Job
		job.Stopped = job.Stopped || s.Stopping
		jobs = append(jobs, job)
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

// Stop holds a job. The games that it has played are kept.
func (q *Queue) Stop(name string) error {
	q.mu.Lock()
	defer q.mu.Unlock()
	switch i := slices.IndexFunc(q.jobs, named(name)); {
	case i == 0 && q.stop != nil:
		q.jobs[0].Stopping = true
		q.stop()
	case i >= 0:
		q.jobs[i].Stopped = true
		q.held = append(q.held, q.jobs[i])
		q.jobs = slices.Delete(q.jobs, i, i+1)
	}
	return q.save()
}

// Remove forgets a job that is held.
func (q *Queue) Remove(name string) error {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.held = slices.DeleteFunc(q.held, named(name))
	return q.save()
}

// Jobs returns those that run or wait, in order, and then those that are held.
func (q *Queue) Jobs() []Status {
	q.mu.Lock()
	defer q.mu.Unlock()
	var all []Status
	for i, s := range slices.Concat(q.jobs, q.held) {
		all = append(all, *s)
		all[i].Ahead, all[i].News = i, slices.Clone(s.News)
	}
	return all
}

func (q *Queue) startNext() {
	if q.stop != nil || len(q.jobs) == 0 || q.ctx.Err() != nil {
		return
	}
	ctx, stop := context.WithCancel(q.ctx)
	s := q.jobs[0]
	q.stop = stop
	q.working.Go(func() {
		defer stop()
		err := q.work(ctx, s.Job, q.reportTo(s))
		q.mu.Lock()
		defer q.mu.Unlock()
		if q.ctx.Err() != nil {
			return
		}
		q.jobs, q.stop = q.jobs[1:], nil
		if s.Stopped = s.Stopping && errors.Is(err, context.Canceled); err != nil && !s.Stopped {
			s.Failure = err.Error()
		}
		if s.Stopping = false; s.Held() {
			q.held = append(q.held, s)
		}
		_ = q.save() // after a restart, a finished job would only find nothing to play
		q.startNext()
	})
}

func (q *Queue) reportTo(s *Status) experiments.Options {
	return experiments.Options{
		Progress: func(p experiments.Progress) {
			q.mu.Lock()
			defer q.mu.Unlock()
			if s.Progress = p; p.Most > 0 && s.began.IsZero() {
				s.began, s.before = time.Now(), p.Sum
			}
		},
		News: func(line string) {
			q.mu.Lock()
			defer q.mu.Unlock()
			s.News = append(s.News[max(len(s.News)-keptLines+1, 0):], line)
		},
	}
}
