package servicetest

import (
	"os"
	"syscall"
)

// PostgreSQL refuses to run as root, so root's services run as this user.
const nobodyID = 65534

func chownToServiceUser(dir string) error {
	if os.Geteuid() != 0 {
		return nil
	}
	return os.Chown(dir, nobodyID, nobodyID)
}

// buildProcessAttributes drops root's privileges, and terminates the service if the test process exits.
func buildProcessAttributes() *syscall.SysProcAttr {
	attributes := &syscall.SysProcAttr{Pdeathsig: syscall.SIGTERM}
	if os.Geteuid() == 0 {
		attributes.Credential = &syscall.Credential{Uid: nobodyID, Gid: nobodyID}
	}
	return attributes
}
