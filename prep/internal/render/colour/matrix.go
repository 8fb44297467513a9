package colour

import "math"

type (
	vector [3]float64
	matrix [3]vector // by rows
)

func (m matrix) times(v vector) (product vector) {
	for i, row := range m {
		product[i] = row[0]*v[0] + row[1]*v[1] + row[2]*v[2]
	}
	return product
}

// after is the one matrix that applies first, and then m.
func (m matrix) after(first matrix) matrix {
	columns := first.transposed()
	return matrix{m.times(columns[0]), m.times(columns[1]), m.times(columns[2])}.transposed()
}

func (m matrix) transposed() matrix {
	return matrix{{m[0][0], m[1][0], m[2][0]}, {m[0][1], m[1][1], m[2][1]}, {m[0][2], m[1][2], m[2][2]}}
}

// inverse divides the cofactors by the determinant. The result is not finite if m has no inverse.
func (m matrix) inverse() (inverse matrix) {
	cofactor := func(row, column int) float64 {
		a, b := m[(row+1)%3], m[(row+2)%3]
		return a[(column+1)%3]*b[(column+2)%3] - a[(column+2)%3]*b[(column+1)%3]
	}
	determinant := m[0][0]*cofactor(0, 0) + m[0][1]*cofactor(0, 1) + m[0][2]*cofactor(0, 2)
	for row := range 3 {
		for column := range 3 {
			inverse[column][row] = cofactor(row, column) / determinant
		}
	}
	return inverse
}

func (m matrix) finite() bool {
	for _, sum := range m.times(vector{1, 1, 1}) {
		if math.IsNaN(sum) || math.IsInf(sum, 0) {
			return false
		}
	}
	return true
}
