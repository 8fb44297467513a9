package jpeg

import "slices"

// A scan may be split into intervals of so many MCUs, each coded afresh. Between them stand the restart markers,
// numbered 0 to 7 over and over, so that a lost interval shows (B.2.1, E.2.4).
const restartNumbers = 8

// nextUnit comes before each MCU, and reports whether its restart marker, if one is due, is there.
func (s *scan) nextUnit() bool {
	s.unitsLeft--
	return s.unitsLeft >= 0 || s.restart()
}

// restart starts the next interval. A scan without restart markers is one long interval.
func (s *scan) restart() bool {
	if s.intervalsBegun > 0 && !s.passMarker() {
		return false
	}
	s.unread = s.load(s.unread)
	s.intervalsBegun++
	s.unitsLeft = s.interval - 1
	if s.interval == 0 {
		s.unitsLeft = s.units.X * s.units.Y
	}
	s.emptyBlocks = 0
	for _, c := range s.channels {
		c.predicted = 0
	}
	return true
}

// passMarker reads the marker after an interval, and reports whether what follows it is surely the next interval.
func (s *scan) passMarker() bool {
	s.endInterval()
	s.unread = skipFill(s.unread)
	if len(s.unread) == 0 {
		s.at = s.end + 1 // the next MCU lies past the end of the data
		return false
	}
	marker := s.unread[0]
	s.unread = s.unread[1:]
	if marker < rst0 || marker > rst7 {
		return false
	}
	if due := rst0 + byte((s.intervalsBegun-1)%restartNumbers); marker != due && !s.misnumbered {
		if !onlyMisnumbered(markerNumbers(s.coded), ceilDiv(s.units.X*s.units.Y, s.interval)) {
			return false
		}
		s.misnumbered = true
	}
	// Without the numbers to go by, each interval must end where its MCUs do, but for the padding of its last byte.
	return !s.misnumbered || s.end-s.at < 8
}

// skipFill passes the bytes 0xff before a marker's code, of which there may be any number (B.1.1.2).
func skipFill(data []byte) []byte {
	for len(data) > 0 && data[0] == 0xff {
		data = data[1:]
	}
	return data
}

// markerNumbers lists the numbers of the restart markers in a scan.
func markerNumbers(coded []byte) (numbers []byte) {
	for i := 1; i < len(coded); i++ {
		if coded[i-1] == 0xff && coded[i] >= rst0 && coded[i] <= rst7 {
			numbers = append(numbers, coded[i]-rst0)
		}
	}
	return numbers
}

// onlyMisnumbered reports whether a scan whose markers have wrong numbers still has all its intervals, in order. It
// does not if the count is wrong, or if the numbers look like right ones that have moved along with their data.
func onlyMisnumbered(numbers []byte, intervals int) bool {
	if len(numbers) != intervals-1 {
		return false
	}
	var surplus [restartNumbers]int // of each number, over a sound scan
	period, startsOverEarly := int(slices.Max(numbers))+1, true
	offsets := make([]byte, len(numbers))
	for i, number := range numbers {
		surplus[number]++
		surplus[i%restartNumbers]--
		offsets[i] = (number - byte(i)) % restartNumbers
		startsOverEarly = startsOverEarly && int(number) == i%period
	}
	if startsOverEarly || slices.Min(offsets) == slices.Max(offsets) {
		return true // the encoder counts in a way of its own
	}
	if surplus == [restartNumbers]int{} {
		return false // the right numbers in another order: intervals may have changed places
	}
	// A stretch that counts on from a wrong number, until the numbers are right again, lies between an interval that
	// was lost and one that was repeated.
	for i := 2; i < len(offsets); i++ {
		if offsets[i] == 0 && offsets[i-1] != 0 && offsets[i-1] == offsets[i-2] {
			return false
		}
	}
	return true
}
