package env

import (
	"sync"

	"github.com/hashicorp/golang-lru/v2/simplelru"
)

// blockCache reads a remote file in aligned blocks and keeps the latest, since parsers make many small reads.
type blockCache struct {
	fileSize, blockSize int64
	fetch               func(offset, length int64) ([]byte, error) // returns exactly that range

	mu     sync.Mutex // held during a fetch, so that no block is fetched twice at once
	blocks *simplelru.LRU[int64, []byte]
}

const (
	cachedBytes = 16 << 20 // for each open file
	maxFetch    = 8 << 20  // in one request
)

func newBlockCache(fileSize, blockSize int64, fetch func(offset, length int64) ([]byte, error)) *blockCache {
	blocks, _ := simplelru.NewLRU[int64, []byte](int(cachedBytes/blockSize), nil) // the size is positive
	return &blockCache{fileSize: fileSize, blockSize: blockSize, fetch: fetch, blocks: blocks}
}

func (c *blockCache) readRange(p []byte, offset int64) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	end := offset + int64(len(p))
	for at := offset; at < end; {
		start := at - at%c.blockSize
		data, cached := c.blocks.Get(start)
		if !cached {
			var err error
			if data, err = c.fetchMissing(start, end); err != nil {
				return err
			}
		}
		at += int64(copy(p[at-offset:], data[at-start:]))
	}
	return nil
}

// fetchMissing fetches the block at start in one request with the missing blocks that follow it before end.
func (c *blockCache) fetchMissing(start, end int64) ([]byte, error) {
	length := c.blockSize
	for length < min(end-start, maxFetch) && !c.blocks.Contains(start+length) {
		length += c.blockSize
	}
	length = min(length, c.fileSize-start)
	data, err := c.fetch(start, length)
	if err != nil {
		return nil, err
	}
	for at := int64(0); at < length; at += c.blockSize {
		// A copy, or one block in the cache would keep all of data alive.
		c.blocks.Add(start+at, append([]byte(nil), data[at:min(at+c.blockSize, length)]...))
	}
	return data, nil
}
