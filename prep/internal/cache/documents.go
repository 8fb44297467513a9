package cache

import (
	"slices"
	"sync"
	"time"

	"viewimage/prep/internal/document"
	"viewimage/prep/internal/format"
)

const (
	maxDocuments     = 4
	maxDocumentBytes = 192 << 20 // of all together
	maxDocumentIdle  = time.Minute
)

// Documents keeps those that are WorthKeeping between calls. A call takes one out while it uses it, unless it is
// Shared. The zero value is ready.
type Documents struct {
	mu   sync.Mutex
	kept []*keptDocument // the oldest first
}

type keptDocument struct {
	*document.Document
	fileBytes int64
	version   string
	access    format.Access // that it was opened under
	expiry    *time.Timer
}

func (k *keptDocument) bytes() int64 {
	if k.Reopened != nil && k.fileBytes > document.SmallFile { // it is read in parts
		return k.WorthKeeping
	}
	return k.WorthKeeping + k.fileBytes
}

// Take returns the document of a blob, or nil.
func (c *Documents) Take(blob document.Blob, access format.Access) *document.Document {
	c.mu.Lock()
	candidates := slices.Clone(c.kept)
	c.mu.Unlock()
	for _, k := range candidates {
		// The size comes first, because a version may cost a hash.
		if k.fileBytes == blob.Size() && k.access == access && k.version == blob.Version() &&
			(k.Shared || c.remove(k)) {
			if k.Reopened != nil {
				k.Reopened(blob)
			}
			return k.Document
		}
	}
	return nil
}

// Put keeps a document that its call is done with, if it is worth that.
func (c *Documents) Put(blob document.Blob, access format.Access, doc *document.Document) {
	if doc.WorthKeeping == 0 || blob.Version() == "" {
		return
	}
	k := &keptDocument{Document: doc, fileBytes: blob.Size(), version: blob.Version(), access: access}
	if k.bytes() > maxDocumentBytes {
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.kept = slices.DeleteFunc(c.kept, func(other *keptDocument) bool {
		return other.Document == doc && other.expiry.Stop()
	})
	k.expiry = time.AfterFunc(maxDocumentIdle, func() { c.remove(k) })
	c.kept = append(c.kept, k)
	for len(c.kept) > maxDocuments || c.bytes() > maxDocumentBytes {
		c.kept[0].expiry.Stop()
		c.kept = slices.Delete(c.kept, 0, 1)
	}
}

func (c *Documents) bytes() (total int64) {
	for _, k := range c.kept {
		total += k.bytes()
	}
	return total
}

// remove reports whether k was still there.
func (c *Documents) remove(k *keptDocument) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	i := slices.Index(c.kept, k)
	if i >= 0 {
		k.expiry.Stop()
		c.kept = slices.Delete(c.kept, i, i+1)
	}
	return i >= 0
}
