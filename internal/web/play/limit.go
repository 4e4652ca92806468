package play

import (
	"net/http"
	"net/netip"
	"strings"
	"sync"
	"time"
)

// costPerMinute is what the routes of one client may cost.
const costPerMinute = 900

// A limiter counts what each client has cost in the minute. Its zero value is ready.
type limiter struct {
	mu     sync.Mutex
	minute time.Time
	spent  map[netip.Prefix]int
}

func (l *limiter) allow(client netip.Prefix, cost int, now time.Time) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	if now.Sub(l.minute).Abs() >= time.Minute {
		l.minute, l.spent = now, map[netip.Prefix]int{}
	}
	if l.spent[client]+cost > costPerMinute {
		return false
	}
	l.spent[client] += cost
	return true
}

// clientOf is an IPv4 address, or the IPv6 network that one subscriber has (RFC 6177).
// A peer on a private network is taken for a proxy, whose own entry in
// X-Forwarded-For is the last.
func clientOf(r *http.Request) netip.Prefix {
	peer, _ := netip.ParseAddrPort(r.RemoteAddr) // Peers without an address share a count.
	address := peer.Addr().Unmap()
	hops := strings.Split(strings.Join(r.Header.Values("X-Forwarded-For"), ","), ",")
	if last, err := netip.ParseAddr(strings.TrimSpace(hops[len(hops)-1])); err == nil && (address.IsLoopback() || address.IsPrivate()) {
		address = last.Unmap()
	}
	return netip.PrefixFrom(address, min(address.BitLen(), 64)).Masked()
}
