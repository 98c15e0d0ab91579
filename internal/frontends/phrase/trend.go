package phrase

import (
	"fmt"
	"math"
	"slices"
	"strings"
)

// TrendChart draws values as columns, oldest first, to fill a width and a height.
// It returns the rows from the top, and a label of one width for each.
func TrendChart(values []float64, width, height int, ascii bool) (labels, rows []string) {
	// Without a least span, a steady player's noise would fill the chart.
	const leastSpan = 0.5
	steps := []rune(" ▁▂▃▄▅▆▇█")
	if ascii {
		steps = []rune(" .:#")
	}
	low, high := math.Floor(slices.Min(values)*10)/10, math.Ceil(slices.Max(values)*10)/10
	high = max(high, low+leastSpan)
	labelWidth := max(len(fmt.Sprintf("%.1f", low)), len(fmt.Sprintf("%.1f", high)))
	labels = slices.Repeat([]string{strings.Repeat(" ", labelWidth)}, height)
	labels[0], labels[height-1] = fmt.Sprintf("%*.1f", labelWidth, high), fmt.Sprintf("%*.1f", labelWidth, low)

	inRow := len(steps) - 1
	for row := range height {
		cells := make([]rune, width)
		for x := range cells {
			value := values[int(math.Round(float64(x*(len(values)-1))/float64(max(width-1, 1))))]
			filled := 1 + int(math.Round((value-low)/(high-low)*float64(height*inRow-1)))
			cells[x] = steps[min(max(filled-(height-1-row)*inRow, 0), inRow)]
		}
		rows = append(rows, strings.TrimRight(string(cells), " "))
	}
	return labels, rows
}
