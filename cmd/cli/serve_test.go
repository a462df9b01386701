package cli

import (
	"bufio"
	"context"
	"io"
	"net/http"
	"regexp"
	"strings"
	"testing"

	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/sim"
)

func TestServePrintsItsAddressFirst(t *testing.T) {
	t.Chdir(t.TempDir())
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	out, stdout := io.Pipe()
	done := make(chan error, 1)
	go func() {
		a := &app{catalog: sim.Builtin(), stdout: stdout, stderr: io.Discard}
		done <- a.execute(ctx, []string{"serve", "--port", "0", "--no-open"})
		_ = stdout.Close()
	}()
	line, _ := bufio.NewReader(out).ReadString('\n')
	address := regexp.MustCompile(`^http://127\.0\.0\.1:(\d+)/\n$`).FindStringSubmatch(line)
	if address == nil {
		t.Fatalf("the first line is %q", line)
	}
	response, err := http.Get(strings.TrimSpace(line))
	if err != nil || response.Body.Close() != nil || response.StatusCode != http.StatusOK {
		t.Fatal(response, err)
	}

	second := &app{catalog: sim.Builtin(), stdout: io.Discard, stderr: io.Discard}
	if err := second.execute(ctx, []string{"serve", "--port", address[1], "--no-open"}); !usage.Is(err) || !strings.Contains(err.Error(), "another --port") {
		t.Errorf("on a port that is taken: %v", err)
	}
	if stop(); <-done != nil {
		t.Error("stopping the server is an error")
	}
}
