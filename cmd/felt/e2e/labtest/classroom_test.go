package labtest

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/require"

	"felt/cmd/felt/e2e/apptest"
	"felt/gateway/api"
)

func TestDownloadsAreLimitedPerUserOrElsePerAddress(t *testing.T) {
	s := apptest.Start(t, "RATE_LIMITS=on")
	ann := newOwner(s, "ann")
	b := ann.createBot("Ann's").takeSeat("01", 1)
	b.connectAndSendHello()
	path := "/api/lab/matches/" + ann.startMatch("01", message{"hands": 1}) + "/phh"
	b.playUntilFinished(func(message) message { return fold })

	exhaustLimit := func(user *apptest.User, downloadCount int) {
		for range downloadCount {
			require.Equal(t, http.StatusOK, user.Call("GET", path, nil).Status)
		}
		require.Equal(t, http.StatusTooManyRequests, user.Call("GET", path, nil).Status)
	}
	exhaustLimit(ann.User, 60)
	exhaustLimit(newAnonymousCaller(s).User, 3*api.UsersPerAddress)
	for range api.UsersPerAddress {
		require.Equal(t, http.StatusOK, s.CreateGuest("Student").Call("GET", path, nil).Status)
	}
}

func TestAClassroomBehindOneAddressOpensFourSpectatorSocketsEach(t *testing.T) {
	s := apptest.Start(t, "RATE_LIMITS=on")
	for range api.UsersPerAddress {
		for _, tableID := range []string{"01", "01", "02", "02"} {
			_, status := s.Dial("/ws/lab/tables/" + tableID)
			require.Equal(t, http.StatusSwitchingProtocols, status)
		}
	}
}
