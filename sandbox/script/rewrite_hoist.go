package script

import (
	"maps"
	"slices"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"
	"github.com/dop251/goja/unistring"
)

// hoister implements ECMAScript B.3.2 for one non-strict function or script: a function
// declared in a block is also assigned to a var of the same name when its declaration is evaluated.
type hoister struct {
	// shadowed holds the parameter names and the enclosing lexical names, which prevent hoisting.
	shadowed []unistring.String
	hoisted  map[unistring.String]*ast.Identifier
}

// hoistBlockFunctions rewrites body, adds the vars to declarations, and reports whether it hoisted
// a function. The block's binding hides the var, so each var gets a setter function at the top level of body.
func hoistBlockFunctions(parameters *ast.ParameterList, body *[]ast.Statement, declarations *[]*ast.VariableDeclaration) bool {
	h := hoister{hoisted: map[unistring.String]*ast.Identifier{}}
	h.shadowBindings(parameters.List)
	h.shadowTarget(parameters.Rest)
	h.shadowLexicalNames(*body)
	for i := range *body {
		h.visitNode(&(*body)[i])
	}
	for _, name := range slices.Sorted(maps.Keys(h.hoisted)) {
		variable := h.hoisted[name]
		value := &ast.Identifier{Name: "%value", Idx: variable.Idx}
		*declarations = append(*declarations, &ast.VariableDeclaration{Var: variable.Idx, List: []*ast.Binding{{Target: variable}}})
		*body = append(*body, &ast.FunctionDeclaration{Function: &ast.FunctionLiteral{
			Function: variable.Idx, Name: newSetterName(variable), ParameterList: &ast.ParameterList{List: []*ast.Binding{{Target: value}}},
			Body: &ast.BlockStatement{List: []ast.Statement{
				&ast.ExpressionStatement{Expression: &ast.AssignExpression{Operator: token.ASSIGN, Left: variable, Right: value}},
			}},
		}})
	}
	return len(h.hoisted) > 0
}

func newSetterName(variable *ast.Identifier) *ast.Identifier {
	return &ast.Identifier{Name: unistring.NewFromString("%set " + variable.Name.String()), Idx: variable.Idx}
}

func hasUseStrict(body []ast.Statement) bool {
	for _, statement := range body {
		directive, ok := statement.(*ast.ExpressionStatement)
		if !ok || !isOfType[*ast.StringLiteral](directive.Expression) {
			break
		}
		if directive.Expression.(*ast.StringLiteral).Value == "use strict" {
			return true
		}
	}
	return false
}

func (h *hoister) visitNode(slot *ast.Statement) {
	outerCount := len(h.shadowed)
	switch statement := (*slot).(type) {
	case *ast.BlockStatement:
		h.visitScope(&statement.List)
	case *ast.IfStatement:
		for _, branch := range []*ast.Statement{&statement.Consequent, &statement.Alternate} {
			if declaration, ok := (*branch).(*ast.FunctionDeclaration); ok && isPlainFunction(declaration) {
				*branch = &ast.BlockStatement{LeftBrace: declaration.Idx0(), RightBrace: declaration.Idx1(), List: []ast.Statement{declaration}}
			}
			h.visitNode(branch)
		}
	case *ast.ForStatement:
		if initializer, ok := statement.Initializer.(*ast.ForLoopInitializerLexicalDecl); ok {
			h.shadowBindings(initializer.LexicalDeclaration.List)
		}
		h.visitNode(&statement.Body)
	case *ast.ForInStatement:
		h.visitLoop(statement.Into, &statement.Body)
	case *ast.ForOfStatement:
		h.visitLoop(statement.Into, &statement.Body)
	case *ast.WhileStatement:
		h.visitNode(&statement.Body)
	case *ast.DoWhileStatement:
		h.visitNode(&statement.Body)
	case *ast.WithStatement:
		h.visitNode(&statement.Body)
	case *ast.LabelledStatement:
		h.visitNode(&statement.Statement)
	case *ast.SwitchStatement:
		lists := make([]*[]ast.Statement, len(statement.Body))
		for i, clause := range statement.Body {
			lists[i] = &clause.Consequent
		}
		h.visitScope(lists...)
	case *ast.TryStatement:
		h.visitScope(&statement.Body.List)
		if statement.Finally != nil {
			h.visitScope(&statement.Finally.List)
		}
		if statement.Catch != nil {
			if pattern, ok := statement.Catch.Parameter.(ast.Pattern); ok {
				h.shadowTarget(pattern)
			}
			h.visitScope(&statement.Catch.Body.List)
		}
	}
	h.shadowed = h.shadowed[:outerCount]
}

func (h *hoister) visitLoop(into ast.ForInto, body *ast.Statement) {
	if declaration, ok := into.(*ast.ForDeclaration); ok {
		h.shadowTarget(declaration.Target)
	}
	h.visitNode(body)
}

// visitScope visits the statement lists that share one block scope.
func (h *hoister) visitScope(lists ...*[]ast.Statement) {
	outerCount := len(h.shadowed)
	for _, list := range lists {
		h.shadowLexicalNames(*list)
	}
	for _, list := range lists {
		var rewritten []ast.Statement
		for _, statement := range *list {
			h.visitNode(&statement)
			rewritten = append(rewritten, statement)
			declaration, ok := statement.(*ast.FunctionDeclaration)
			if ok && isPlainFunction(declaration) && !slices.Contains(h.shadowed, declaration.Function.Name.Name) {
				name := declaration.Function.Name
				h.hoisted[name.Name] = name
				rewritten = append(rewritten, &ast.ExpressionStatement{Expression: newCall(newSetterName(name), name)})
			}
		}
		*list = rewritten
	}
	h.shadowed = h.shadowed[:outerCount]
}

func isPlainFunction(declaration *ast.FunctionDeclaration) bool {
	return !declaration.Function.Async && !declaration.Function.Generator
}

func (h *hoister) shadowLexicalNames(statements []ast.Statement) {
	for _, statement := range statements {
		switch statement := statement.(type) {
		case *ast.LexicalDeclaration:
			h.shadowBindings(statement.List)
		case *ast.ClassDeclaration:
			h.shadowTarget(statement.Class.Name)
		}
	}
}

func (h *hoister) shadowBindings(bindings []*ast.Binding) {
	for _, binding := range bindings {
		h.shadowTarget(binding.Target)
	}
}

// shadowTarget adds the names that target binds to h.shadowed. target may be nil.
func (h *hoister) shadowTarget(target ast.Expression) {
	switch target := target.(type) {
	case *ast.Identifier:
		h.shadowed = append(h.shadowed, target.Name)
	case *ast.AssignExpression:
		h.shadowTarget(target.Left)
	case *ast.PropertyShort:
		h.shadowTarget(&target.Name)
	case *ast.PropertyKeyed:
		h.shadowTarget(target.Value)
	case *ast.ArrayPattern:
		for _, element := range target.Elements {
			h.shadowTarget(element)
		}
		h.shadowTarget(target.Rest)
	case *ast.ObjectPattern:
		for _, property := range target.Properties {
			h.shadowTarget(property)
		}
		h.shadowTarget(target.Rest)
	}
}
