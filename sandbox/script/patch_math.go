package script

import (
	"math"
	"slices"

	"github.com/dop251/goja"
)

// Go's math package differs from Node in the last digits: math.Log10(0.1) is not -1, and
// math.Pow(10, -30) is not 1e-30. V8 evaluates exp, the logarithms and tanh by the formulas
// and coefficients of Sun's fdlibm, and pow by the C library, which rounds almost always correctly.
// The order of the floating-point operations below determines the results.

// ln2High + ln2Low is ln 2. ln2High times a binary exponent is exact.
const ln2High, ln2Low = 6.93147180369123816490e-01, 1.90821492927058770002e-10

func (s *Strategy) patchMath() {
	holder := s.getBuiltin("Math")
	for name, compute := range map[string]func(float64) float64{
		"exp": computeExp, "log": computeLog, "log2": computeLog2, "log10": computeLog10, "tanh": computeTanh,
	} {
		s.wrapMethod(holder, name, func(_ nativeFunction, call goja.FunctionCall) goja.Value {
			return s.runtime.ToValue(compute(call.Argument(0).ToNumber().ToFloat()))
		})
	}
	s.wrapMethod(holder, "pow", func(_ nativeFunction, call goja.FunctionCall) goja.Value {
		return s.runtime.ToValue(computePower(call.Argument(0).ToNumber().ToFloat(), call.Argument(1).ToNumber().ToFloat()))
	})
}

// evaluatePolynomial applies Horner's method to coefficients, which start with the constant term.
func evaluatePolynomial(x float64, coefficients ...float64) (sum float64) {
	for _, coefficient := range slices.Backward(coefficients) {
		sum = coefficient + float64(x*sum)
	}
	return sum
}

func isPositiveFinite(x float64) bool { return x > 0 && x <= math.MaxFloat64 }

func computeExp(x float64) float64 {
	switch {
	case x == 1:
		return math.E
	case math.IsNaN(x) || math.Abs(x) > 746:
		return math.Exp(x)
	}
	exponent := math.Round(x * math.Log2E)
	high, low := x-exponent*ln2High, float64(exponent*ln2Low)
	r := high - low
	c := r - float64(r*r*evaluatePolynomial(r*r, 1.66666666666666019037e-01, -2.77777777770155933842e-03,
		6.61375632143793436117e-05, -1.65339022054652515390e-06, 4.13813679705723846039e-08))
	return math.Ldexp(1-((low-r*c/(2-c))-high), int(exponent))
}

// reduceLogArgument returns f and exponent such that x is (1 + f) * 2 ** exponent, and 1 + f is within a factor of √2 of 1.
func reduceLogArgument(x float64) (f, exponent float64) {
	fraction, power := math.Frexp(x)
	if fraction < 0x1.6a09cp-1 {
		fraction, power = fraction*2, power-1
	}
	return fraction - 1, float64(power)
}

// approximateLog returns s = f / (2 + f), and remainder such that ln(1 + f) is 2s + s * remainder.
func approximateLog(f float64) (s, remainder float64) {
	s = f / (2 + f)
	z := s * s
	odd := evaluatePolynomial(z*z, 6.666666666666735130e-01, 2.857142874366239149e-01, 1.818357216161805012e-01, 1.479819860511658591e-01)
	even := evaluatePolynomial(z*z, 3.999999999940941908e-01, 2.222219843214978396e-01, 1.531383769920937332e-01)
	return s, float64(z*odd) + float64(z*z*even)
}

func computeLog(x float64) float64 {
	if !isPositiveFinite(x) {
		return math.Log(x)
	}
	f, exponent := reduceLogArgument(x)
	high, low := exponent*ln2High, float64(exponent*ln2Low)
	s, remainder := approximateLog(f)
	switch halfSquare := float64(0.5 * f * f); {
	case f >= -0x1p-20 && f < 0x1p-20:
		return high - ((float64(f*f*(0.5-float64(f*(1.0/3)))) - low) - f)
	case 1+f >= 0x1.6147ap0 || 1+f < 0x1.6b852p-1:
		return high - ((halfSquare - (float64(s*(halfSquare+remainder)) + low)) - f)
	}
	return high - ((float64(s*(f-remainder)) - low) - f)
}

func computeLog2(x float64) float64 {
	const log2EHigh, log2ELow = 1.44269504072144627571e+00, 1.67517131648865118353e-10
	if !isPositiveFinite(x) {
		return math.Log2(x)
	}
	f, exponent := reduceLogArgument(x)
	s, remainder := approximateLog(f)
	halfSquare := float64(0.5 * f * f)
	high := math.Float64frombits(math.Float64bits(f-halfSquare) &^ math.MaxUint32)
	low := (f - high) - halfSquare + float64(s*(halfSquare+remainder))
	sum := addExactly(exponent, float64(high*log2EHigh))
	return float64((low+high)*log2ELow) + float64(low*log2EHigh) + sum.low + sum.high
}

func computeLog10(x float64) float64 {
	const log10Of2High, log10Of2Low = 3.01029995663611771306e-01, 3.69423907715893078616e-13
	if !isPositiveFinite(x) {
		return math.Log10(x)
	}
	fraction, power := math.Frexp(x)
	if power > 0 {
		fraction, power = fraction*2, power-1
	}
	exponent := float64(power)
	return float64(exponent*log10Of2Low) + float64(math.Log10E*computeLog(fraction)) + float64(exponent*log10Of2High)
}

func computeTanh(x float64) float64 {
	magnitude := math.Abs(x)
	switch {
	case magnitude < 0x1p-28:
		return x
	case magnitude >= 1:
		return math.Copysign(1-2/(math.Expm1(2*magnitude)+2), x)
	}
	t := math.Expm1(-2 * magnitude)
	return math.Copysign(-t/(t+2), x)
}

// computePower returns x ** y. It corrects the estimate of math.Pow by y ln x - ln estimate, computed in double-double precision.
func computePower(x, y float64) float64 {
	if math.Abs(x) == 1 && (math.IsNaN(y) || math.IsInf(y, 0)) {
		return math.NaN()
	}
	estimate := math.Pow(x, y)
	magnitude := math.Abs(estimate)
	isExact := y == 0 || y == 2 || y == 0.5 || math.Abs(x) == 1 || y > 0 && x == math.Trunc(x) && y == math.Trunc(y) && magnitude < 1<<53
	if isExact || !isPositiveFinite(magnitude) || magnitude < 0x1p-1022 {
		return estimate
	}
	target, actual := computePreciseLog(math.Abs(x)).multiply(doubleDouble{high: y}), computePreciseLog(magnitude)
	return math.FMA(estimate, (target.high-actual.high)+(target.low-actual.low), estimate)
}

// computePreciseLog sums the series ln((1 + s) / (1 - s)) = 2s (1 + s²/3 + s⁴/5 + ...).
func computePreciseLog(x float64) doubleDouble {
	f, exponent := reduceLogArgument(x)
	s := dividePrecisely(f, addExactly(2, f))
	square := s.multiply(s)
	var series doubleDouble
	for denominator := 29.0; denominator > 7; denominator -= 2 {
		series.high = 1/denominator + square.high*series.high
	}
	for denominator := 7.0; denominator > 0; denominator -= 2 {
		series = dividePrecisely(1, doubleDouble{high: denominator}).add(square.multiply(series))
	}
	ln2 := doubleDouble{math.Ln2, 2.3190468138462996e-17}
	return ln2.multiply(doubleDouble{high: exponent}).add(series.multiply(doubleDouble{2 * s.high, 2 * s.low}))
}

// doubleDouble is the unevaluated sum high + low, with about 106 significant bits.
type doubleDouble struct{ high, low float64 }

func addExactly(a, b float64) doubleDouble {
	sum := a + b
	roundedB := sum - a
	return doubleDouble{sum, (a - (sum - roundedB)) + (b - roundedB)}
}

func dividePrecisely(a float64, b doubleDouble) doubleDouble {
	quotient := a / b.high
	return doubleDouble{quotient, (math.FMA(-quotient, b.high, a) - quotient*b.low) / b.high}
}

func (a doubleDouble) add(b doubleDouble) doubleDouble {
	sum := addExactly(a.high, b.high)
	return addExactly(sum.high, sum.low+a.low+b.low)
}

func (a doubleDouble) multiply(b doubleDouble) doubleDouble {
	product := float64(a.high * b.high)
	return addExactly(product, math.FMA(a.high, b.high, -product)+a.high*b.low+a.low*b.high)
}
