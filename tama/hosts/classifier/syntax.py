"""Tokens to a tree that says which command runs when. It forgives: any text gives a tree."""

from __future__ import annotations

from tama.hosts.classifier.programs import Program, identify
from tama.hosts.classifier.tokens import Token, Tokenizer, TooComplexError

MOST_COMMANDS = 300
DEEPEST = 24
_END = Token("")
_BLOCK_ENDS = ("then", "elif", "else", "fi", "do", "done", "esac", "end", "}", ")")


class Node:
    """One step of a line.

    kind:   `command`, `list`, `subshell`, `pipe`, `not`, `background`, `for`, `while`,
            or `if`, whose parts are condition, then and else
    parts:  the steps inside; for a command, the substitutions that run before it
    after:  how a step is joined to the one before it in a list: `;`, `&&` or `||`
    """

    def __init__(self, kind: str, parts: list[Node], program: Program | None = None) -> None:
        self.kind = kind
        self.parts = parts
        self.program = program
        self.after = ";"


def parse(text: str) -> tuple[Node, list[Program]]:
    """The tree, and the programs in it as they are written."""
    parser = _Parser()
    return parser.script(parser.tokenizer.tokenize(text)), parser.programs


class _Parser:
    def __init__(self) -> None:
        self.tokenizer = Tokenizer()
        self.ahead = [_END]
        self.programs: list[Program] = []
        self.depth = self.stages = 0

    def script(self, tokens: list[Token]) -> Node:
        """The whole line, or one inside it: a substitution, or what `bash -c` is given."""
        outer, self.ahead = self.ahead, [_END, *reversed(tokens)]
        steps = self._list()
        while self._take(*_BLOCK_ENDS):
            steps.parts += self._list().parts
        self.ahead = outer
        return Node("subshell", [steps])

    def _list(self) -> Node:
        steps: list[Node] = []
        after = ";"
        while self.ahead[-1].kind and not self._sees(*_BLOCK_ENDS):
            if joint := self._take("&&", "||", "and", "or"):
                after = "&&" if joint in ("&&", "and") else "||"
            elif not self._take(";", ";;", "\n", "&", "|", "|&"):
                step = self._pipeline()
                steps.append(Node("background", [step]) if self._take("&") else step)
                steps[-1].after, after = after, ";"
        return Node("list", steps)

    def _pipeline(self) -> Node:
        if self._sees("time") and self.ahead[-2].text in ("(", "{", "for"):
            self.ahead.pop()
        negated = self._take("!", "not")
        start = len(self.programs)
        stages = [self._stage()]
        while self._take("|", "|&"):
            while self._take("\n"):
                pass
            first = len(self.programs)
            stages.append(self._stage())
            for program in self.programs[first:]:
                program.filters = {earlier.role for earlier in self.programs[start:first]}
        step = Node("pipe", stages) if len(stages) > 1 else stages[0]
        return Node("not", [step]) if negated else step

    def _stage(self) -> Node:
        self.depth += 1
        self.stages += 1
        if self.depth > DEEPEST or self.stages > MOST_COMMANDS:
            raise TooComplexError
        opening = self._take("(", "{", "begin", "if", "for", "while", "until", "case", "function")
        step = self._compound(opening) if opening else self._command()
        while self.ahead[-1].kind == "redirection":
            self._redirection()
        self.depth -= 1
        return step

    def _compound(self, opening: str) -> Node:
        if opening == "if":
            return self._if()
        if opening == "function":
            return self._definition()
        if opening == "case":
            self._skip_to("esac")
            self._take("esac")
            return self._unfollowed()
        if opening == "for":
            self._skip_to(";", "\n", "do", "{")
        head = self._list()
        if self._take("do"):
            head.parts.append(Node("for" if opening == "for" else "while", [self._list()]))
        self._take(")", "}", "done", "end")
        return Node("subshell", [head]) if opening == "(" else head

    def _if(self) -> Node:
        condition = self._stage() if self._sees("(") else Node("list", [])
        if self._sees("{") and condition.parts:  # PowerShell: if (...) { ... } else { ... }
            then = self._stage()
            return Node("if", [condition, then, self._stage() if self._take("else") else _NOTHING])
        condition = Node("list", [condition, *self._list().parts])
        self._take("then")
        then = self._list()
        if self._take("elif"):
            self.ahead.append(Token("word", "if"))
            return Node("if", [condition, then, self._stage()])
        otherwise = self._list() if self._take("else") else _NOTHING
        self._take("fi", "end")
        return Node("if", [condition, then, otherwise])

    def _definition(self) -> Node:
        """A function's body does not run where it is written."""
        first = len(self.programs)
        self._skip_to("{", ";")
        self._take("{")
        self._list()
        self._take("}", "end")
        del self.programs[first:]
        return self._unfollowed()

    def _unfollowed(self) -> Node:
        """Code that may or may not run is judged by what it prints."""
        self.programs.append(Program("", [], "shell"))
        return Node("command", [], self.programs[-1])

    def _command(self) -> Node:
        words: list[Token] = []
        document = written = ""
        while self.ahead[-1].kind in ("word", "redirection") and not self._sees("}"):
            if self.ahead[-1].kind == "word":
                words.append(self.ahead.pop())
                continue
            sign, target = self._redirection()
            document = target.document or document
            written = target.text if sign in (">", ">>", "&>") else written
        if len(words) == 1 and self._take("("):
            if self._sees(")") and not words[0].text.endswith("="):
                return self._definition()
            self._skip_to(")")  # The items of an array.
            self._take(")")
        before = [self.script(tokens) for word in words for tokens in word.runs]
        program = identify([word.text for word in words], document, written)
        if program.script:
            return Node("list", [*before, self.script(self.tokenizer.tokenize(program.script))])
        self.programs.append(program)
        return Node("command", before, program)

    def _redirection(self) -> tuple[str, Token]:
        sign = self.ahead.pop().text
        return sign, self.ahead.pop() if self.ahead[-1].kind == "word" else _END

    def _sees(self, *texts: str) -> bool:
        return self.ahead[-1].text in texts and not self.ahead[-1].quoted

    def _take(self, *texts: str) -> str:
        return self.ahead.pop().text if self._sees(*texts) else ""

    def _skip_to(self, *texts: str) -> None:
        while self.ahead[-1].kind and not self._sees(*texts):
            self.ahead.pop()


_NOTHING = Node("command", [], Program("true", [], "chore"))
