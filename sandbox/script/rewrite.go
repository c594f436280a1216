package script

import (
	"reflect"
	"slices"
	"strings"

	"github.com/dop251/goja"
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"
	"github.com/dop251/goja/unistring"
)

// Names of the globals that rewritten code calls. They are not valid
// identifiers, so they cannot collide with a strategy's names.
const (
	powerHelper        = "%power"
	checkSourceHelper  = "%checkSource"
	checkPatternHelper = "%checkPattern"
)

// rewriter replaces the syntax that goja's compiler evaluates differently from Node.
type rewriter struct {
	isStrict bool
	// hasYield and hasAwait describe the optional chain that is being visited.
	hasYield, hasAwait bool
	// helpers is the set of helper names that the rewritten code calls.
	helpers map[string]bool
	// feature names a construct that has a wrong result without the rewrite.
	feature string
	// err is set for a construct that no rewrite corrects.
	err *goja.CompilerSyntaxError
}

// rewriteProgram rewrites program in place.
func rewriteProgram(program *ast.Program) *rewriter {
	r := &rewriter{helpers: map[string]bool{}}
	r.enterFunction(&ast.ParameterList{}, &program.Body, &program.DeclarationList)
	r.visitNode(reflect.ValueOf(program.Body))
	if r.err != nil {
		r.err.File = program.File
	}
	return r
}

// visitNode traverses node by reflection, because goja has no AST visitor.
func (r *rewriter) visitNode(node reflect.Value) {
	switch node.Kind() {
	case reflect.Pointer:
		if !node.IsNil() {
			r.visitPointer(node)
		}
	case reflect.Slice:
		// A function's DeclarationList repeats the var declarations of its body.
		if node.Type() != reflect.TypeFor[[]*ast.VariableDeclaration]() {
			for i := range node.Len() {
				r.visitNode(node.Index(i))
			}
		}
	case reflect.Struct:
		for i := range node.NumField() {
			r.visitNode(node.Field(i))
		}
	case reflect.Interface:
		if replacement := r.rewriteExpression(node.Elem(), node.Interface()); replacement != nil {
			node.Set(reflect.ValueOf(replacement))
		}
	default:
	}
}

func (r *rewriter) visitPointer(pointer reflect.Value) {
	wasStrict, hadYield, hadAwait := r.isStrict, r.hasYield, r.hasAwait
	switch node := pointer.Interface().(type) {
	case *ast.FunctionLiteral:
		r.enterFunction(node.ParameterList, &node.Body.List, &node.DeclarationList)
	case *ast.ArrowFunctionLiteral:
		if body, isBlock := node.Body.(*ast.BlockStatement); isBlock {
			r.enterFunction(node.ParameterList, &body.List, &node.DeclarationList)
		}
	case *ast.ClassLiteral:
		r.isStrict = true
	default:
		r.visitNode(pointer.Elem())
		return
	}
	r.visitNode(pointer.Elem())
	r.isStrict, r.hasYield, r.hasAwait = wasStrict, hadYield, hadAwait
}

func (r *rewriter) enterFunction(parameters *ast.ParameterList, body *[]ast.Statement, declarations *[]*ast.VariableDeclaration) {
	r.isStrict = r.isStrict || hasUseStrict(*body)
	if !r.isStrict && hoistBlockFunctions(parameters, body, declarations) {
		r.feature = "a function declaration in a block"
	}
}

// rewriteExpression visits the children of node, whose reflected form is value, and returns its replacement or nil.
func (r *rewriter) rewriteExpression(value reflect.Value, node any) ast.Expression {
	switch node := node.(type) {
	case *ast.OptionalChain:
		return r.rewriteOptionalChain(node, node)
	case *ast.BinaryExpression:
		joinStrings(node)
	case *ast.UnaryExpression:
		if chain, ok := node.Operand.(*ast.OptionalChain); ok && node.Operator == token.DELETE {
			return r.rewriteOptionalChain(chain, node) // the operand must remain a reference
		}
	}
	r.visitNode(value)
	switch node := node.(type) {
	case *ast.YieldExpression:
		r.hasYield = true
	case *ast.AwaitExpression:
		r.hasAwait = true
	case *ast.BinaryExpression:
		if node.Operator == token.EXPONENT {
			return r.rewritePower(node.Left, node.Right)
		}
	case *ast.AssignExpression:
		if node.Operator == token.EXPONENT && isRepeatable(node.Left) {
			if power := r.rewritePower(node.Left, node.Right); power != nil {
				node.Operator, node.Right = token.ASSIGN, power
			}
		}
	case *ast.CallExpression:
		r.checkDynamicCode(node.Callee, node.ArgumentList)
	case *ast.NewExpression:
		r.checkDynamicCode(node.Callee, node.ArgumentList)
	case *ast.RegExpLiteral:
		if err := checkPattern(node.Pattern); err != nil {
			r.err = &goja.CompilerSyntaxError{Message: err.Error(), Offset: int(node.Idx) - 1}
		}
	}
	return nil
}

// rewritePower returns an expression for base ** exponent that uses computePower, or nil if goja's result is the same.
func (r *rewriter) rewritePower(base, exponent ast.Expression) ast.Expression {
	x, isBaseConstant := getNumberLiteral(base)
	y, isExponentConstant := getNumberLiteral(exponent)
	switch {
	case isExponentConstant && isBaseConstant:
		return &ast.NumberLiteral{Idx: base.Idx0(), Value: computePower(x, y)}
	case isExponentConstant && (y == 2 || y == 0.5):
		return nil
	}
	return r.callHelper(powerHelper, base, exponent)
}

func getNumberLiteral(expression ast.Expression) (float64, bool) {
	if literal, ok := expression.(*ast.NumberLiteral); ok {
		switch value := literal.Value.(type) {
		case int64:
			return float64(value), true
		case float64:
			return value, true
		}
	}
	return 0, false
}

// isRepeatable reports whether expression has no side effect, getters aside.
func isRepeatable(expression ast.Expression) bool {
	switch expression := expression.(type) {
	case *ast.Identifier, *ast.ThisExpression, *ast.NumberLiteral, *ast.StringLiteral:
		return true
	case *ast.DotExpression:
		return isRepeatable(expression.Left)
	case *ast.PrivateDotExpression:
		return isRepeatable(expression.Left)
	case *ast.BracketExpression:
		return isRepeatable(expression.Left) && isRepeatable(expression.Member)
	}
	return false
}

// checkDynamicCode passes the source argument of eval, Function or RegExp through a
// helper that throws if goja, which compiles it without a rewrite, would miscompile it.
func (r *rewriter) checkDynamicCode(callee ast.Expression, arguments []ast.Expression) {
	identifier, ok := callee.(*ast.Identifier)
	if !ok || len(arguments) == 0 || slices.ContainsFunc(arguments, isOfType[*ast.SpreadElement]) {
		return
	}
	switch last := len(arguments) - 1; identifier.Name {
	case "eval":
		arguments[0] = r.callHelper(checkSourceHelper, arguments[0])
	case "Function":
		arguments[last] = r.callHelper(checkSourceHelper, arguments[last])
	case "RegExp":
		arguments[0] = r.callHelper(checkPatternHelper, arguments[0])
	}
}

func (r *rewriter) callHelper(name string, arguments ...ast.Expression) ast.Expression {
	r.helpers[name] = true
	return newCall(&ast.Identifier{Name: unistring.String(name), Idx: arguments[0].Idx0()}, arguments...)
}

func newCall(callee ast.Expression, arguments ...ast.Expression) *ast.CallExpression {
	position := callee.Idx0()
	return &ast.CallExpression{Callee: callee, ArgumentList: arguments, LeftParenthesis: position, RightParenthesis: position}
}

func isOfType[T ast.Expression](expression ast.Expression) bool {
	_, ok := expression.(T)
	return ok
}

// joinStrings turns x + "a" + "b" into x + "ab". goja keeps every partial sum, and
// so runs out of memory on a lookup table that is written as many lines of text.
func joinStrings(sum *ast.BinaryExpression) {
	var parts []string
	var first *ast.BinaryExpression
	for next := sum; next != nil && next.Operator == token.PLUS; next, _ = next.Left.(*ast.BinaryExpression) {
		literal, ok := next.Right.(*ast.StringLiteral)
		if !ok || literal.Value.AsUtf16() != nil {
			break
		}
		parts, first = append(parts, string(literal.Value)), next
	}
	if len(parts) > 1 {
		slices.Reverse(parts)
		sum.Left, sum.Right = first.Left, &ast.StringLiteral{Idx: first.Right.Idx0(), Value: unistring.String(strings.Join(parts, ""))}
	}
}
