package web

import (
	"cmp"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/yeqown/go-qrcode/v2"

	"github.com/bluffsim/bluffsim/cmd/internal/web/form"
	"github.com/bluffsim/bluffsim/cmd/internal/web/live"
	"github.com/bluffsim/bluffsim/cmd/internal/web/scene"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/internal/usage"
)

// lobbyView is a table that waits for its people.
type lobbyView struct {
	Base, Invite string
	Now          live.Snapshot
	Rules        rulesView
	Who          []scene.Player
	You          int   // the viewer's seat, from 0
	Link         *link // for the host
}

func (s *Server) lobby(w http.ResponseWriter, r *http.Request, v visit, now live.Snapshot) (err error) {
	view := lobbyView{Base: v.base, Now: now, Rules: rulesOf(v.Game), Who: players(now), You: int(v.viewer)}
	if v.viewer == scene.Onlooker {
		view.Invite = "/join/" + v.Invite
		if view.Link, err = s.link(r, view.Invite); err != nil {
			return err
		}
	}
	return show(w, r, http.StatusOK, "lobby", page{Title: title(v.Game.Spec), Tab: "playtest", Script: "lobby", Data: view})
}

func (s *Server) invited(h tableHandler) handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		invite := r.PathValue("invite")
		table := s.tables.Invited(invite)
		if table == nil {
			return refusal{http.StatusNotFound, "This link leads to no table. Ask the host for theirs."}
		}
		// A phone that has joined and scans the code again gets its seat back.
		if cookie, err := r.Cookie("seat"); err == nil {
			if held, _ := s.tables.Seat(cookie.Value); held == table {
				return redirect(w, r, "/seat/"+cookie.Value)
			}
		}
		if table.Now().Stage != live.Waiting {
			return refusal{http.StatusConflict, "This game has begun. If you had a seat, ask the host to hand it to this phone."}
		}
		return h(w, r, visit{table, scene.Onlooker, "/join/" + invite})
	}
}

func (s *Server) joinPage(w http.ResponseWriter, r *http.Request, v visit) error {
	return showJoin(w, r, v, form.New(nil))
}

func showJoin(w http.ResponseWriter, r *http.Request, v visit, f *form.Form) error {
	return show(w, r, formStatus(f), "join", page{Title: "Join " + title(v.Game.Spec), Data: struct {
		Name        form.Field
		Title, Help string
		Art         string
	}{f.Box("name", "Your name", "", lastName(r)), title(v.Game.Spec), v.Game.Spec.Help, emblem(v.Game.Spec)}})
}

func (s *Server) join(w http.ResponseWriter, r *http.Request, v visit) error {
	f := form.New(r.PostForm)
	token, err := v.Join(f.Text("name", ""), live.AnySeat)
	if usage.Is(err) {
		f.Fail("name", err.Error())
		return showJoin(w, r, v, f)
	} else if err != nil {
		return err
	}
	rememberName(w, f.Text("name", ""))
	remember(w, "seat", token, v.base)
	return redirect(w, r, "/seat/"+token)
}

func (s *Server) hostAction(w http.ResponseWriter, r *http.Request, v visit) (err error) {
	number, _ := strconv.ParseInt(r.PostFormValue("seat"), 10, 8) // the table refuses a seat that is none
	seat, back := engine.Seat(max(number, 0)-1), v.base
	switch r.PathValue("action") {
	case "start":
		err = v.Start()
	case "free":
		err = v.Free(seat)
	case "put-away":
		err, back = v.PutAway(), "/games"
	case "leave-out", "count":
		err, back = v.LeaveOut(r.PathValue("action") == "leave-out"), "/games"
	case "retry":
		return s.retry(w, r, v)
	case "relink":
		return s.relink(w, r, v, seat)
	default:
		return errNoPage
	}
	if err != nil {
		return err
	}
	return redirect(w, r, back)
}

func (s *Server) relink(w http.ResponseWriter, r *http.Request, v visit, seat engine.Seat) error {
	token, err := v.Relink(seat)
	if err != nil {
		return err
	}
	link, err := s.link(r, "/seat/"+token)
	if err != nil {
		return err
	}
	return show(w, r, http.StatusOK, "relink", page{Title: "Hand over a seat", Tab: "playtest", Data: map[string]any{
		"Link": link, "Name": v.Now().Names[seat], "Back": v.base,
	}})
}

// A link is an address for a phone, in text and as a QR code.
type link struct {
	URL    string
	Local  bool         // it works only on this computer
	Others []netip.Addr // of this computer, to try if phones cannot reach the first
	Size   int          // of the code, in modules
	Path   string       // its dark modules, for SVG
}

func (s *Server) link(r *http.Request, path string) (*link, error) {
	l, host := &link{Local: len(s.LAN) == 0}, r.Host
	if !l.Local {
		i := max(slices.IndexFunc(s.LAN, func(a netip.Addr) bool { return a.String() == r.FormValue("via") }), 0)
		port := cmp.Or((&url.URL{Host: r.Host}).Port(), "80")
		if listening, ok := r.Context().Value(http.LocalAddrContextKey).(*net.TCPAddr); ok {
			port = strconv.Itoa(listening.Port) // the host may come through a tunnel
		}
		host, l.Others = net.JoinHostPort(s.LAN[i].String(), port), slices.Delete(slices.Clone(s.LAN), i, i+1)
	}
	l.URL = "http://" + host + path
	code, err := qrcode.NewWith(l.URL, qrcode.WithErrorCorrectionLevel(qrcode.ErrorCorrectionMedium))
	if err != nil {
		return nil, err
	}
	return l, code.Save(l)
}

// Write takes the QR code from its library.
func (l *link) Write(m qrcode.Matrix) error {
	const quietZone = 4
	var path strings.Builder
	m.Iterate(qrcode.IterDirection_ROW, func(x, y int, v qrcode.QRValue) {
		if v.IsSet() {
			fmt.Fprintf(&path, "M%d %dh1v1h-1z", x+quietZone, y+quietZone)
		}
	})
	l.Size, l.Path = m.Width()+2*quietZone, path.String()
	return nil
}

// Close completes qrcode.Writer.
func (*link) Close() error { return nil }
