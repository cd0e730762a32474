package cuda

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"os"
	"testing"

	"github.com/seapearl/seapearl-go/policy/internal/suite"
)

// The stand-in runs the source, so nothing else would notice stale PTX.
func TestPTXWasGeneratedFromTheSource(t *testing.T) {
	source, err := os.ReadFile("kernels.cu")
	suite.Require(t, err)
	recorded, err := os.ReadFile("testdata/kernels.sha256")
	suite.Require(t, err)
	digest := sha256.Sum256(bytes.ReplaceAll(source, []byte("\r\n"), []byte("\n")))
	if !bytes.HasPrefix(recorded, fmt.Appendf(nil, "%x", digest)) {
		t.Error("kernels.cu has changed: run go generate")
	}
}
