package handler

import (
	"crypto/rand"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// keptPath names the copy of a picture. Names sort by time, and hold nothing that the caller chose.
func (c *call) keptPath(r Result) string {
	extension := strings.NewReplacer("image/", ".", "jpeg", "jpg").Replace(r.Info.Sent.MIME)
	name := time.Now().Format("20060102-150405.000-") + strings.ToLower(rand.Text()[:8]) + extension
	return filepath.Join(c.settings.Keep, name)
}

// keep saves the picture as it is sent. The model still gets one that cannot be saved.
func (c *call) keep(r Result) {
	if c.settings.Keep == "" || r.Image == nil {
		return
	}
	path := c.keptPath(r)
	if err := writePrivately(path, r.Image); err != nil {
		c.settings.Logger.Error("cannot keep the picture", "error", err)
		return
	}
	r.Info.Kept = path
}

func writePrivately(path string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	file, err := createPrivate(path)
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	if err = errors.Join(err, file.Close()); err != nil {
		_ = os.Remove(path) // half a picture is not what was sent
	}
	return err
}
