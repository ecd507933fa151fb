"""Splitting a command line into words and operators, as bash, zsh, fish and PowerShell do."""

MOST_PIECES = 20_000
OPERATORS = ("&&", "||", "|&", ";;", ";", "|", "&", "(", ")", "\n")
REDIRECTIONS = ("<<<", "<<-", "<<", "<&", "<>", "<", "&>>", "&>", ">>", ">&", ">|", ">")
_ENDS_QUOTED = frozenset('"\\$`')
_ENDS_BARE = _ENDS_QUOTED | frozenset(" \t\r\n;&|()<>'@")


class TooComplexError(Exception):
    """The line is beyond what is worth reading for a pet."""


class Token:
    """A word, an operator, a redirection or, with no `kind`, the end."""

    def __init__(self, kind: str, text: str = "") -> None:
        self.kind = kind
        self.text = text
        self.quoted = False
        self.runs: list[list[Token]] = []  # The command substitutions in a word.
        self.document = ""  # The here-document that a word after `<<` stands for.


class Tokenizer:
    """Reads a line and the lines inside it, all on one allowance of work."""

    def __init__(self) -> None:
        self.pieces = 0

    def tokenize(self, text: str) -> list[Token]:
        return _Scanner(text.replace("\r\n", "\n"), self).tokens(inner=False)

    def count_piece(self) -> None:
        self.pieces += 1
        if self.pieces > MOST_PIECES:
            raise TooComplexError


class _Scanner:
    def __init__(self, text: str, tokenizer: Tokenizer) -> None:
        self.text = text
        self.tokenizer = tokenizer
        self.at = 0
        self.awaiting_documents: list[Token] = []
        self.here_quotes = [quote for quote in "'\"" if f"\n{quote}@" in text]  # PowerShell's

    def tokens(self, *, inner: bool) -> list[Token]:
        """All that is left or, if `inner`, up to the bracket that closes a substitution."""
        found: list[Token] = []
        depth = 0
        while self._more():
            if self._take(" ", "\t", "\r", "\\\n", "`\n"):
                continue
            if self._take("#"):
                self.at = self._find("\n")
            elif self.text.startswith(("<(", ">("), self.at):
                found.append(self._word())
            elif redirection := self._take(*REDIRECTIONS):
                found.append(Token("redirection", redirection))
            elif operator := self._take(*OPERATORS):
                depth += (operator == "(") - (operator == ")")
                if inner and depth < 0:
                    break
                if operator == "\n":
                    self._read_documents()
                found.append(Token("operator", operator))
            else:
                self._add_word(found)
        return found

    def _add_word(self, found: list[Token]) -> None:
        word = self._word()
        if word.text in ("1", "2", "*") and self.text.startswith((">", "<"), self.at):
            found.append(Token("redirection", word.text + self._take(*REDIRECTIONS)))
            return
        if found and found[-1].kind == "redirection" and found[-1].text in ("<<", "<<-"):
            self.awaiting_documents.append(word)
        found.append(word)

    def _word(self) -> Token:
        word, pieces = Token("word"), []
        while self._more():
            if plain := self._run_until(_ENDS_BARE):
                pieces.append(plain)
            elif quote := self._take("'", "$'", '"', "@'\n", '@"\n'):
                word.quoted = True
                pieces.append(self._quotation(word, quote))
            elif self._take("<(", ">("):
                word.runs.append(self.tokens(inner=True))
            elif self.text[self.at] in "\\$`@":
                pieces.append(self._special(word))
            else:
                break
        word.text = "".join(pieces)
        return word

    def _quotation(self, word: Token, opening: str) -> str:
        if opening[0] == "@" and opening[1] in self.here_quotes:
            return self._until(f"\n{opening[1]}@")
        if opening != '"':
            pieces = [self._until(opening.strip("$@\n"))]
            while opening == "$'" and pieces[-1].endswith("\\") and self._more():
                pieces[-1:] = pieces[-1][:-1], "'", self._until("'")
            return "".join(pieces)
        if self.text.startswith(":\\", self.at + 1) or self.text.startswith(".\\", self.at):
            return self._until('"')  # A Windows path, which may end in a backslash.
        pieces = []
        while self._more() and not self._take('"'):
            pieces.append(self._run_until(_ENDS_QUOTED) or self._special(word))
        return "".join(pieces)

    def _special(self, word: Token) -> str:
        """An escape, an expansion or a substitution, which leaves a `$` in the word."""
        opening = self._take("\\\n", "`\n", '`"', "\\", "$((", "$(", "${", "$", "`", "@")
        if opening == "\\":
            # Before a letter it is far more often a Windows path than a needless escape.
            return self._take(*" \t;&|()<>'\"\\$`#") or "\\"
        if opening == "$(":
            word.runs.append(self.tokens(inner=True))
        elif opening == "`" and self._find("`") < len(self.text):
            word.runs.append(self.tokenizer.tokenize(self._until("`")))
        elif opening in ("$((", "${"):
            self._until("}" if opening == "${" else "))")
        else:
            return opening.strip("\\`\n")
        return "$"

    def _read_documents(self) -> None:
        for word in self.awaiting_documents:
            import re  # It costs as much as the rest of a hook, and few lines have a document.

            closing = re.compile(rf"^[ \t]*{re.escape(word.text[:99])}(?=$|\))", re.MULTILINE)
            match = closing.search(self.text, self.at)
            start, end = match.span() if match else (len(self.text), len(self.text))
            word.document, self.at = self.text[self.at : start], end
        self.awaiting_documents.clear()

    def _more(self) -> bool:
        self.tokenizer.count_piece()
        return self.at < len(self.text)

    def _run_until(self, ends: frozenset[str]) -> str:
        start, length = self.at, len(self.text)
        self.at = next((at for at in range(start, length) if self.text[at] in ends), length)
        return self.text[start : self.at]

    def _take(self, *options: str) -> str:
        """Step over the first of these texts that comes next, and return it."""
        if not self.text.startswith(options, self.at):
            return ""
        taken = next(option for option in options if self.text.startswith(option, self.at))
        self.at += len(taken)
        return taken

    def _find(self, text: str) -> int:
        found = self.text.find(text, self.at)
        return len(self.text) if found < 0 else found

    def _until(self, closing: str) -> str:
        start, end = self.at, self._find(closing)
        self.at = end + len(closing)
        return self.text[start:end]
