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
)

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
