package web

import (
	"cmp"
	"errors"
	"net/http"

	"github.com/bluffsim/bluffsim/cmd/internal/web/form"
	"github.com/bluffsim/bluffsim/cmd/internal/web/live"
	"github.com/bluffsim/bluffsim/cmd/internal/web/scene"
	"github.com/bluffsim/bluffsim/internal/usage"
)

// seatCookie holds the token of a browser's seat at one table.
const seatCookie = "seat"

// ownToken returns the token that a browser was given with the form for joining, or "".
func ownToken(r *http.Request) string {
	token := r.PostFormValue("token")
	if cookie, err := r.Cookie(seatCookie); token == "" && err == nil {
		return cookie.Value
	}
	return token
}

// invited serves those who come by a table's link: before the game, or with a seat's code.
func (s *Server) invited(h tableHandler) handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		invite, code := r.PathValue("invite"), r.FormValue("code")
		table := s.tables.Invited(invite)
		if table == nil {
			return refusal{http.StatusNotFound, "This link leads to no table. Ask the host for theirs."}
		}
		// A phone that has joined and scans the code again gets its seat back.
		if held, _ := s.tables.Seat(ownToken(r)); held == table {
			return redirect(w, r, "/seat/"+ownToken(r))
		}
		switch now := table.Now(); {
		case !now.Open():
			return refusal{http.StatusConflict, "This game is over."}
		case code != "" && table.SeatWith(code) < 0:
			return refusal{http.StatusConflict, live.ErrUsedCode.Error()}
		case code == "" && now.Stage != live.Waiting:
			return refusal{http.StatusConflict, "This game has begun. Ask the host for the code of a seat: your own, or one that an agent holds."}
		}
		return h(w, r, visit{table, scene.Onlooker, "/join/" + invite})
	}
}

func (s *Server) joinPage(w http.ResponseWriter, r *http.Request, v visit) error {
	return showJoin(w, r, v, form.New(nil), live.NewToken())
}

func showJoin(w http.ResponseWriter, r *http.Request, v visit, f *form.Form, token string) error {
	view := struct {
		Name        form.Field
		Rules       rulesView
		Token, Code string
		Seat        string // whose is taken over, if any
	}{Rules: rulesOf(v.Game), Token: token, Code: r.FormValue("code")}
	name := lastName(r)
	if seat := v.SeatWith(view.Code); seat >= 0 {
		now := v.Now()
		view.Seat, name = players(now)[seat].Name, cmp.Or(now.Names[seat], name, now.Left[seat])
	}
	view.Name = f.Box("name", "Your name", "", name)
	remember(w, seatCookie, token, v.base)
	return show(w, r, formStatus(f), "join", page{Title: "Join " + title(v.Game.Spec), Data: view})
}

func (s *Server) join(w http.ResponseWriter, r *http.Request, v visit) (err error) {
	f := form.New(r.PostForm)
	person := live.Person{Name: f.Text("name", ""), Token: ownToken(r), Host: isOwner(r)}
	if held, _ := s.tables.Seat(person.Token); held != nil && held != v.Table || !live.IsToken(person.Token) {
		person.Token = live.NewToken()
	}
	if code := r.FormValue("code"); code != "" {
		err = v.TakeOver(person, code)
	} else {
		err = v.Join(person, live.AnySeat)
	}
	if usage.Is(err) && !errors.Is(err, live.ErrUsedCode) {
		f.Fail("name", err.Error())
		return showJoin(w, r, v, f, person.Token)
	} else if err != nil {
		return err
	}
	rememberName(w, person.Name)
	remember(w, seatCookie, person.Token, v.base)
	return redirect(w, r, "/seat/"+person.Token)
}
