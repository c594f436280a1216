package abstraction

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
)

const lloydIterationCount = 30

// fitCentroids clusters points by k-means with k-means++ seeding. The result is sorted by mean equity.
func fitCentroids(points []features, count int, random *rand.Rand) []features {
	centroids := []features{points[random.IntN(len(points))]}
	distances := slices.Repeat([]float64{math.Inf(1)}, len(points))
	for len(centroids) < count {
		var total float64
		for index := range points {
			distances[index] = min(distances[index], float64(points[index].computeSquaredDistance(&centroids[len(centroids)-1])))
			total += distances[index]
		}
		index := 0
		for remaining := total * random.Float64(); index < len(points)-1 && remaining >= distances[index]; index++ {
			remaining -= distances[index]
		}
		centroids = append(centroids, points[index])
	}
	for iteration := 0; ; iteration++ {
		slices.SortStableFunc(centroids, func(a, b features) int { return cmp.Compare(a[0], b[0]) })
		if iteration == lloydIterationCount {
			return centroids
		}
		sums, memberCounts := make([]features, count), make([]float32, count)
		for index := range points {
			nearest := findNearestCentroid(centroids, &points[index])
			memberCounts[nearest]++
			for dimension, value := range points[index] {
				sums[nearest][dimension] += value
			}
		}
		for index, memberCount := range memberCounts {
			for dimension := 0; memberCount > 0 && dimension < len(features{}); dimension++ {
				centroids[index][dimension] = sums[index][dimension] / memberCount
			}
		}
	}
}

// findNearestCentroid searches outward from point's mean equity, by which centroids must be sorted, until that
// dimension alone exceeds the best distance.
func findNearestCentroid(centroids []features, point *features) (nearest int) {
	start := 0
	for step := 128; step > 0; step /= 2 {
		if start+step < len(centroids) && centroids[start+step][0] < point[0] {
			start += step
		}
	}
	best := float32(math.MaxFloat32)
	for _, step := range [2]int{-1, 1} {
		for index := start + max(step, 0); index >= 0 && index < len(centroids); index += step {
			if gap := centroids[index][0] - point[0]; gap*gap > best {
				break
			}
			if distance := point.computeSquaredDistance(&centroids[index]); distance < best {
				best, nearest = distance, index
			}
		}
	}
	return nearest
}
