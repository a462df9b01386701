package web

import (
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
)

// The largest bodies that a request may have, in bytes.
const (
	largestForm   = 64 << 10
	largestUpload = 8 << 20
)

// Charts carry their styles inline. Nothing may come from another site.
const contentPolicy = "default-src 'self'; style-src 'self' 'unsafe-inline'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"

// guard refuses what another site, or a name that merely points here, sends.
func (s *Server) guard(next http.Handler) http.Handler {
	crossOrigin := http.NewCrossOriginProtection()
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		h := w.Header()
		h.Set("Content-Security-Policy", contentPolicy)
		h.Set("X-Content-Type-Options", "nosniff")
		h.Set("Referrer-Policy", "same-origin") // a seat's address is its key
		h.Set("Cache-Control", "no-store")
		origin := r.Header.Get("Origin")
		switch {
		case !s.isOurs(r.Host):
			http.Error(w, "This server does not go by that name. Use the address that simulate serve printed.", http.StatusForbidden)
		case origin != "" && origin != "http://"+r.Host || crossOrigin.Check(r) != nil:
			http.Error(w, "A page of another site cannot use this server.", http.StatusForbidden)
		case len(s.LAN) == 0 && !isOwner(r):
			http.Error(w, "This server is for its own computer. Start it with --lan to let others in.", http.StatusForbidden)
		default:
			next.ServeHTTP(w, r)
		}
	})
}

// isOurs reports whether a Host header names this computer. Any port will do,
// since a tunnel may change it.
func (s *Server) isOurs(host string) bool {
	name := (&url.URL{Host: host}).Hostname()
	addr, err := netip.ParseAddr(name)
	return strings.EqualFold(name, "localhost") || err == nil && (addr.IsLoopback() || slices.Contains(s.LAN, addr))
}

// isOwner reports whether a request comes from the computer that serves it.
func isOwner(r *http.Request) bool {
	from, err := netip.ParseAddrPort(r.RemoteAddr)
	return err == nil && from.Addr().Unmap().IsLoopback()
}

func ownerOnly(h handler) handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		if !isOwner(r) {
			return refusal{http.StatusForbidden, "This page is only for the computer that runs the server. To play, scan the table’s code or open its link."}
		}
		return h(w, r)
	}
}

// LocalNetwork returns this computer's IPv4 addresses that phones may reach,
// with the ranges that homes use first.
func LocalNetwork() ([]netip.Addr, error) {
	all, err := net.InterfaceAddrs()
	var addrs []netip.Addr
	for _, a := range all {
		if p, err := netip.ParsePrefix(a.String()); err == nil && p.Addr().Is4() && p.Addr().IsGlobalUnicast() {
			addrs = append(addrs, p.Addr())
		}
	}
	rank := func(a netip.Addr) int { return slices.Index([]byte{172, 10, 192}, a.As4()[0]) }
	slices.SortStableFunc(addrs, func(a, b netip.Addr) int { return rank(b) - rank(a) })
	return addrs, err
}
