package web

import (
	"bytes"
	"html"
	"io"
	"mime/multipart"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"net/url"
	"regexp"
	"strings"
	"testing"

	"github.com/bluffsim/bluffsim/sim"
)

// Requests go straight to the handler, so these addresses are only ever text.
const (
	ownHost, ownAddr = "127.0.0.1:8470", "127.0.0.1:50000"
	lanHost, lanAddr = "192.0.2.7:8470", "192.0.2.99:50000"
)

func newServer(t testing.TB, o Options) *Server {
	if o.Catalog == nil {
		o.Catalog = sim.Builtin().WithLearning(t.Context(), sim.Learning{Off: true})
	}
	if o.Runs == "" {
		o.Runs = t.TempDir()
	}
	o.Workers, o.Log = max(o.Workers, 1), t.Output()
	s, err := New(o)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(s.Close)
	return s
}

var lan = []netip.Addr{netip.MustParseAddr("192.0.2.7")}

// A client is one browser, without its scripts.
type client struct {
	t          testing.TB
	server     *Server
	host, addr string
	cookies    []*http.Cookie
}

func owner(t testing.TB, s *Server) *client {
	return &client{t: t, server: s, host: ownHost, addr: ownAddr}
}
func guest(t testing.TB, s *Server) *client {
	return &client{t: t, server: s, host: lanHost, addr: lanAddr}
}

type reply struct {
	status   int
	body, to string
}

// send makes a request with headers given as name, value.
func (c *client) send(method, path string, body io.Reader, headers ...string) reply {
	r := httptest.NewRequest(method, path, body)
	r.Host, r.RemoteAddr = c.host, c.addr
	r.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	for i := 0; i < len(headers); i += 2 {
		r.Header.Set(headers[i], headers[i+1])
	}
	for _, cookie := range c.cookies {
		r.AddCookie(cookie)
	}
	w := httptest.NewRecorder()
	c.server.ServeHTTP(w, r)
	if set := w.Result().Cookies(); len(set) > 0 {
		c.cookies = set
	}
	return reply{w.Code, w.Body.String(), w.Header().Get("Location")}
}

func (c *client) get(path string) reply { return c.send("GET", path, nil) }

func (c *client) post(path, form string) reply { return c.send("POST", path, strings.NewReader(form)) }

func (c *client) upload(form, name string, data []byte) reply {
	var body bytes.Buffer
	w := multipart.NewWriter(&body)
	values, _ := url.ParseQuery(form)
	for key := range values {
		_ = w.WriteField(key, values.Get(key))
	}
	file, _ := w.CreateFormFile("upload", name)
	_, _ = file.Write(data)
	_ = w.Close()
	return c.send("POST", "/ask", &body, "Content-Type", w.FormDataContentType())
}

// goTo posts a form that must be accepted, and returns where it leads.
func (c *client) goTo(path, form string) string {
	c.t.Helper()
	r := c.post(path, form)
	if r.status != http.StatusSeeOther {
		c.t.Fatalf("POST %s %s: %d\n%s", path, form, r.status, r.text())
	}
	return r.to
}

// turn waits until a seat is asked to move or the game is over, and returns that frame.
func (c *client) turn(seat string) reply {
	c.t.Helper()
	r := c.get(seat)
	for r.find(`id="state" class="(\w+)"`) == "waiting" {
		next := c.send("GET", seat+"/next?skip&at="+r.at()+"&changes="+r.find(`data-changes="(\d+)"`), nil, "X-Part", "frame")
		if next.status == http.StatusOK {
			r = next
		} else if next.status != http.StatusNoContent {
			c.t.Fatalf("the next frame: %d\n%s", next.status, c.get(seat).text())
		}
	}
	return r
}

// playFirst plays the first move that a frame offers.
func (c *client) playFirst(seat string, frame reply) {
	c.t.Helper()
	form := "verb=" + frame.find(`name="verb" value="(\w+)"`)
	if move := frame.find(`name="move" value="([^"]+)"`); move != "" {
		form = "move=" + url.QueryEscape(move)
	}
	r := c.send("POST", seat+"/move", strings.NewReader(form+"&at="+frame.at()), "X-Part", "frame")
	if r.status != http.StatusOK {
		c.t.Fatalf("%s: %d %s", form, r.status, r.body)
	}
}

func (c *client) playOut(seat string) reply {
	c.t.Helper()
	r := c.turn(seat)
	for ; !r.over(); r = c.turn(seat) {
		c.playFirst(seat, r)
	}
	return r
}

func (r reply) at() string { return r.find(`data-at="(\d+)"`) }
func (r reply) over() bool { return strings.Contains(r.body, `id="state" class="over"`) }

// find returns the first group of a pattern in the body, or "".
func (r reply) find(pattern string) string {
	if m := regexp.MustCompile(pattern).FindStringSubmatch(r.body); m != nil {
		return html.UnescapeString(m[1])
	}
	return ""
}

var markup = regexp.MustCompile(`(?s)<head>.*</head>|<svg class="sprites".*?</symbol>\n</svg>|<[^>]*>`)

// text returns what a person would read.
func (r reply) text() string {
	return strings.Join(strings.Fields(html.UnescapeString(markup.ReplaceAllString(r.body, " "))), " ")
}

func (r reply) must(t testing.TB, status int, texts ...string) {
	t.Helper()
	for _, text := range append(texts, "") {
		if r.status != status || !strings.Contains(r.text(), text) {
			t.Errorf("want status %d and %q, got %d: %.1500s", status, text, r.status, r.text())
			return
		}
	}
}

// mustMark checks that a field is marked with a message, and holds what was typed.
func (r reply) mustMark(t testing.TB, field, typed, message string) {
	t.Helper()
	name := regexp.QuoteMeta(field)
	said := r.find(`id="` + name + `-error">([^<]*)`)
	if r.status != http.StatusUnprocessableEntity || said == "" || !strings.Contains(said, message) {
		t.Errorf("%s=%s: status %d and the mark %q, want %q; elsewhere: %q", field, typed, r.status, said, message, r.find(`class="error" id="([^<]*)`))
	}
	if kept := r.find(`name="` + name + `" value="([^"]*)"`); typed != "" && kept != typed {
		t.Errorf("%s holds %q, where %q was typed", field, kept, typed)
	}
}
