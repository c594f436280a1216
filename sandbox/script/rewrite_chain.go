package script

import (
	"reflect"
	"slices"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"
)

// rewriteOptionalChain moves expression, which is chain or a delete of it, into a function of
// its own if leaksOperands is true, because a return clears that function's part of goja's stack.
func (r *rewriter) rewriteOptionalChain(chain *ast.OptionalChain, expression ast.Expression) ast.Expression {
	hadYield, hadAwait := r.hasYield, r.hasAwait
	r.hasYield, r.hasAwait = false, false
	r.visitNode(reflect.ValueOf(chain))
	hasYield, hasAwait := r.hasYield, r.hasAwait
	r.hasYield, r.hasAwait = hadYield || hasYield, hadAwait || hasAwait
	if !leaksOperands(chain) {
		return nil
	}
	r.feature = "an optional chain with a spread argument or a call of a call's result"
	position := chain.Idx0()
	arrow := &ast.ArrowFunctionLiteral{Start: position, End: chain.Idx1(), ParameterList: &ast.ParameterList{}}
	switch {
	case hasYield: // yield* (function* () { return chain }).apply(this, arguments)
		generator := &ast.FunctionLiteral{Function: position, Generator: true, ParameterList: &ast.ParameterList{}, Body: &ast.BlockStatement{
			List: []ast.Statement{&ast.ReturnStatement{Return: position, Argument: expression}},
		}}
		apply := &ast.DotExpression{Left: generator, Identifier: ast.Identifier{Name: "apply", Idx: position}}
		call := newCall(apply, &ast.ThisExpression{Idx: position}, &ast.Identifier{Name: "arguments", Idx: position})
		return &ast.YieldExpression{Yield: position, Delegate: true, Argument: call}
	case hasAwait: // (await (async (result) => (result = chain, [result]))())[0], so that a promise is not unwrapped
		result := &ast.Identifier{Name: "%result", Idx: position}
		arrow.Async, arrow.ParameterList.List = true, []*ast.Binding{{Target: result}}
		arrow.Body = &ast.ExpressionBody{Expression: &ast.SequenceExpression{Sequence: []ast.Expression{
			&ast.AssignExpression{Operator: token.ASSIGN, Left: result, Right: expression},
			&ast.ArrayLiteral{LeftBracket: position, Value: []ast.Expression{result}},
		}}}
		awaited := &ast.AwaitExpression{Await: position, Argument: newCall(arrow)}
		return &ast.BracketExpression{Left: awaited, Member: &ast.NumberLiteral{Idx: position, Value: int64(0)}, LeftBracket: position}
	}
	arrow.Body = &ast.ExpressionBody{Expression: expression}
	return newCall(arrow)
}

// leaksOperands reports whether chain is like a?.push(...b) or a?.b()(). When such a chain
// short-circuits, it leaves a value on goja's stack, which the enclosing expression reads as an operand.
func leaksOperands(chain *ast.OptionalChain) bool {
	for link := chain.Expression; ; {
		switch outer := link.(type) {
		case *ast.Optional:
			link = outer.Expression
		case *ast.DotExpression:
			link = outer.Left
		case *ast.PrivateDotExpression:
			link = outer.Left
		case *ast.BracketExpression:
			link = outer.Left
		case *ast.CallExpression:
			if link = outer.Callee; slices.ContainsFunc(outer.ArgumentList, isOfType[*ast.SpreadElement]) {
				return true
			}
			if optional, ok := link.(*ast.Optional); ok {
				link = optional.Expression
			}
			if isOfType[*ast.CallExpression](link) {
				return true
			}
		default:
			return false
		}
	}
}
