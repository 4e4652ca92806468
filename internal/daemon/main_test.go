package daemon

import (
	"testing"

	"pbem.example/judge/internal/sharedtest"
)

func TestMain(m *testing.M) { sharedtest.MainOverlapping(m) }
