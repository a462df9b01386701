package web

import (
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
)

// BenchmarkMoveDuringStudy times the answer to a move, over a real connection,
// while a study has a worker on every core.
func BenchmarkMoveDuringStudy(b *testing.B) {
	s := newServer(b, Options{Workers: runtime.GOMAXPROCS(0)})
	listener, err := net.Listen("tcp4", "127.0.0.1:0")
	if err != nil {
		b.Fatal(err)
	}
	ctx, stop := context.WithCancel(context.Background())
	var serving sync.WaitGroup
	serving.Go(func() { _ = s.Serve(ctx, listener) })
	defer serving.Wait()
	defer stop()
	c := owner(b, s)
	c.await(c.goTo("/ask", "question=who&agents=mcts&agents=greedy&games=1e10&step=start"), "games played")

	for _, game := range []string{"corgi-butt", "kuhhandel"} {
		b.Run(game, func(b *testing.B) {
			var seat string
			var times []time.Duration
			for b.Loop() {
				if seat == "" || c.turn(seat).over() {
					seat = c.goTo("/play", "rivals=mcts&game="+game)
				}
				frame := c.turn(seat)
				form := url.Values{"at": {frame.at()}, "verb": {"offer"}}
				if move := frame.find(`name="move" value="([^"]+)"`); move != "" {
					form = url.Values{"at": {frame.at()}, "move": {move}}
				}
				times = append(times, timePost(b, fmt.Sprintf("http://%s%s/move", listener.Addr(), seat), form))
			}
			slices.Sort(times)
			b.ReportMetric(0, "ns/op") // it would count the agents' thinking
			for name, at := range map[string]int{"median": len(times) / 2, "p99": len(times) * 99 / 100, "worst": len(times) - 1} {
				b.ReportMetric(times[at].Seconds()*1000, name+"-ms")
			}
		})
	}
}

func timePost(b *testing.B, address string, form url.Values) time.Duration {
	r, _ := http.NewRequest("POST", address, strings.NewReader(form.Encode()))
	r.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	r.Header.Set("X-Part", "frame")
	start := time.Now()
	response, err := http.DefaultClient.Do(r)
	if err != nil {
		b.Fatal(err)
	}
	defer func() { _ = response.Body.Close() }()
	if _, err := io.Copy(io.Discard, response.Body); err != nil || response.StatusCode != http.StatusOK {
		b.Fatal(response.Status, err)
	}
	return time.Since(start)
}

// BenchmarkFiftyTables plays twenty turns at each of 50 tables at once, against
// mcts. It reports all the memory that the process has taken from the system,
// which never falls, so run it by itself.
func BenchmarkFiftyTables(b *testing.B) {
	for b.Loop() {
		s := newServer(b, Options{})
		var players sync.WaitGroup
		for i := range 50 {
			players.Go(func() {
				c := owner(b, s)
				seat := c.goTo("/play", "rivals=mcts&players=5&game="+[]string{"corgi-butt", "skull", "kuhhandel", "claims"}[i%4])
				for range 20 {
					if frame := c.turn(seat); !frame.over() {
						c.playFirst(seat, frame)
					}
				}
			})
		}
		players.Wait()
		s.Close()
	}
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	b.ReportMetric(float64(memory.Sys)/1e6, "peak-MB")
}
