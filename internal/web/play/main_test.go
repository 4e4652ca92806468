package play_test

import (
	"testing"

	"pbem.example/judge/internal/sharedtest"
)

func TestMain(m *testing.M) { sharedtest.Main(m) }
