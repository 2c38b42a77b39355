package disk

import (
	"crypto/sha256"
	"encoding/hex"
	"hash"
	"io"
	"os"
)

// Stamp identifies a file's contents. The time of a file will not do: two saves can share it.
type Stamp string

// Stamper computes the stamp of what is written to it.
type Stamper struct{ hash.Hash }

// NewStamper returns a stamper of nothing yet.
func NewStamper() Stamper { return Stamper{sha256.New()} }

// Stamp returns the stamp of what has been written so far.
func (s Stamper) Stamp() Stamp { return Stamp(hex.EncodeToString(s.Sum(nil))) }

// StampOf returns a file's stamp, which is empty if there is no file that can be read.
func StampOf(path string) Stamp {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return ""
	}
	file, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer func() { _ = file.Close() }()
	stamper := NewStamper()
	if _, err := io.Copy(stamper, file); err != nil {
		return ""
	}
	return stamper.Stamp()
}

// Changed reports whether a file is there, and holds something else than the stamp says.
func Changed(path string, stamp Stamp) bool {
	now := StampOf(path)
	return now != "" && now != stamp
}
