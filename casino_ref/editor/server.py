"""The Language Server Protocol, on pygls."""

import asyncio
import time
from collections.abc import AsyncIterator, Sequence
from functools import partial
from itertools import count
from typing import Any, BinaryIO

from lsprotocol import types as lsp
from pygls.lsp.server import LanguageServer
from pygls.protocol import LanguageServerProtocol, lsp_method

from casino_ref import __version__
from casino_ref.editor import colours, positions, quick_fixes, tokens
from casino_ref.editor.columns import Columns
from casino_ref.editor.document import Document, Game
from casino_ref.editor.findings import Finding, Part, Stretch
from casino_ref.editor.formatting import canonical_edit, shared_ends
from casino_ref.rulebook import Choice
from casino_ref.vocabulary.codes import WARNINGS

_NAME = "casino-ref"
# In seconds. Long work is done in spells, and between them the editor's messages are read.
_SPELL = 0.02
_PAUSE = 0.003
_LEGEND = lsp.SemanticTokensLegend(colours.KINDS, colours.MODIFIERS)


class _Open:
    """A document, and what is under way for it."""

    def __init__(self, uri: str, version: int, columns: Columns) -> None:
        self.uri, self.version, self.columns = uri, version, columns
        self.document = columns.document
        self.refereeing: asyncio.Handle | None = None
        self.tokens: dict[Game, tokens.Tokens] = {}
        self.coloured: tuple[str, list[tokens.Run]] | None = None  # as last sent, with its id

    def stop(self) -> None:
        if self.refereeing:
            self.refereeing.cancel()


class _Protocol(LanguageServerProtocol):
    """pygls would copy a whole document at each edit, and end lines where the protocol does not."""

    @lsp_method(lsp.TEXT_DOCUMENT_DID_CHANGE)
    def lsp_text_document__did_change(self, params: lsp.DidChangeTextDocumentParams) -> Any:
        yield self.fm.features[lsp.TEXT_DOCUMENT_DID_CHANGE], (params,), None


def serve(override: Choice | None, reader: BinaryIO, writer: BinaryIO) -> int:
    """Until the editor says to exit, or goes. Returns the exit status."""
    server = LanguageServer(_NAME, __version__, protocol_cls=_Protocol)
    features = _Features(server, override)
    triggers = lsp.CompletionOptions(trigger_characters=[" "])
    kinds = lsp.CodeActionOptions(code_action_kinds=[lsp.CodeActionKind.QuickFix])
    for method, handler, options in (
        (lsp.TEXT_DOCUMENT_DID_OPEN, features.opened, None),
        (lsp.TEXT_DOCUMENT_DID_CHANGE, features.changed, None),
        (lsp.TEXT_DOCUMENT_DID_CLOSE, features.closed, None),
        (lsp.TEXT_DOCUMENT_HOVER, features.hover, None),
        (lsp.TEXT_DOCUMENT_COMPLETION, features.completion, triggers),
        (lsp.TEXT_DOCUMENT_CODE_ACTION, features.code_actions, kinds),
        (lsp.TEXT_DOCUMENT_FORMATTING, features.formatting, None),
        (lsp.TEXT_DOCUMENT_DOCUMENT_SYMBOL, features.symbols, None),
        (lsp.TEXT_DOCUMENT_SEMANTIC_TOKENS_FULL, features.all_tokens, _LEGEND),
        (lsp.TEXT_DOCUMENT_SEMANTIC_TOKENS_FULL_DELTA, features.changed_tokens, _LEGEND),
        (lsp.TEXT_DOCUMENT_SEMANTIC_TOKENS_RANGE, features.some_tokens, _LEGEND),
        (lsp.SHUTDOWN, features.shut_down, None),
        (lsp.EXIT, features.exit, None),
    ):
        server.feature(method, options)(partial(handler))  # pygls sets attributes, as on no method
    server.start_io(reader, writer)
    return features.status


class _Features:
    def __init__(self, server: LanguageServer, override: Choice | None) -> None:
        self.server, self.override = server, override
        self.open: dict[str, _Open] = {}
        self.ids = map(str, count())
        self.is_shut_down = False
        self.status = 0

    def shut_down(self, *_: object) -> None:
        self.is_shut_down = True
        for each in self.open.values():
            each.stop()

    def exit(self, *_: object) -> None:
        self.status = int(not self.is_shut_down)  # as the protocol asks

    def opened(self, params: lsp.DidOpenTextDocumentParams) -> None:
        item, units = params.text_document, self.server.workspace.position_codec.client_num_units
        if again := self.open.get(item.uri):
            again.stop()
        columns = Columns(Document(item.text, self.override), units)
        self.open[item.uri] = _Open(item.uri, item.version, columns)
        self._referee_soon(self.open[item.uri])

    def changed(self, params: lsp.DidChangeTextDocumentParams) -> None:
        if not (file := self.open.get(params.text_document.uri)):
            return
        for change in params.content_changes:
            if isinstance(change, lsp.TextDocumentContentChangePartial):
                start, end = map(file.columns.place, (change.range.start, change.range.end))
                file.document.replace(start, end, change.text)
            else:
                file.document.replace_all(change.text)
        file.version = params.text_document.version
        self._referee_soon(file)

    def closed(self, params: lsp.DidCloseTextDocumentParams) -> None:
        if file := self.open.pop(params.text_document.uri, None):
            file.stop()
            self.server.text_document_publish_diagnostics(
                lsp.PublishDiagnosticsParams(file.uri, [])
            )

    def _referee_soon(self, file: _Open) -> None:
        """Keys that were typed during slow work are all taken in before more is begun."""
        file.stop()
        file.refereeing = asyncio.get_running_loop().call_later(_PAUSE, self._referee, file)

    def _referee(self, file: _Open) -> None:
        began, found = time.monotonic(), []
        for start, game in file.document.placed():
            if not game.is_refereed and time.monotonic() - began > _SPELL:
                return self._referee_soon(file)
            found += [(start, each) for each in game.findings.found]
        diagnostics = [_diagnostic(file, start, each) for start, each in found]
        self.server.text_document_publish_diagnostics(
            lsp.PublishDiagnosticsParams(file.uri, diagnostics, file.version)
        )

    def hover(self, params: lsp.HoverParams) -> lsp.Hover | None:
        if not (file := self.open.get(params.text_document.uri)):
            return None
        line = params.position.line
        start, game = file.document.game_at(line)
        if not (shown := "\n".join(positions.shown_after(game, line - start))):
            return None
        fence = "`" * max(3, shown.count("`") + 1)  # longer than any in a name
        content = lsp.MarkupContent(lsp.MarkupKind.Markdown, f"{fence}text\n{shown}\n{fence}")
        return lsp.Hover(content, file.columns.lines(line, line))

    def completion(self, params: lsp.CompletionParams) -> lsp.CompletionList | None:
        if not (file := self.open.get(params.text_document.uri)):
            return None
        line, column = file.columns.place(params.position)
        (start, game), typed = file.document.game_at(line), file.document.line(line)[:column]
        items = [
            lsp.CompletionItem(
                each.text,
                kind=lsp.CompletionItemKind.Value,
                sort_text=f"{number:05}",
                # A short form is no prefix of its move, and the editor would drop it.
                filter_text=typed[each.start :] or None,
                text_edit=lsp.TextEdit(
                    file.columns.range(Stretch(line, each.start, column)), each.text
                ),
            )
            for number, each in enumerate(positions.offered_at(game, line - start, typed))
        ]
        return lsp.CompletionList(True, items)

    def code_actions(self, params: lsp.CodeActionParams) -> list[lsp.CodeAction] | None:
        if not (file := self.open.get(params.text_document.uri)):
            return None
        first, last = params.range.start.line, params.range.end.line
        return [
            lsp.CodeAction(
                fix.title,
                kind=lsp.CodeActionKind.QuickFix,
                diagnostics=[
                    it
                    for it in params.context.diagnostics
                    if (it.code, it.range.start.line) == (fix.finding.code, fix.finding.line - 1)
                ],
                edit=lsp.WorkspaceEdit({file.uri: list(map(file.columns.text_edit, fix.edits))}),
            )
            for fix in quick_fixes.fixes_between(file.document, first, last)
        ]

    def formatting(self, params: lsp.DocumentFormattingParams) -> list[lsp.TextEdit]:
        file = self.open.get(params.text_document.uri)
        if not file or not (change := canonical_edit(file.document)):
            return []
        first, end, text = change
        return [lsp.TextEdit(lsp.Range(*map(file.columns.start_of, (first, end))), text)]

    async def symbols(self, params: lsp.DocumentSymbolParams) -> list[lsp.DocumentSymbol] | None:
        if not (file := self.open.get(params.text_document.uri)):
            return None
        async for game in _in_spells(file.document.games):
            _ = game.findings
        return [
            _symbol(file, start, game.findings.game, game.findings.rounds)
            for start, game in file.document.placed()
            if game.findings.game
        ]

    async def all_tokens(self, params: lsp.SemanticTokensParams) -> lsp.SemanticTokens | None:
        if not (file := self.open.get(params.text_document.uri)):
            return None
        id, runs = await self._colour(file)
        return lsp.SemanticTokens(tokens.joined(runs), id)

    async def changed_tokens(
        self, params: lsp.SemanticTokensDeltaParams
    ) -> lsp.SemanticTokens | lsp.SemanticTokensDelta | None:
        if not (file := self.open.get(params.text_document.uri)):
            return None
        (old_id, old), (id, runs) = file.coloured or (None, []), await self._colour(file)
        if old_id != params.previous_result_id:
            return lsp.SemanticTokens(tokens.joined(runs), id)
        head, tail = shared_ends(old, runs)
        edit = lsp.SemanticTokensEdit(
            start=tokens.size_of(old[:head]),
            delete_count=tokens.size_of(old[head : len(old) - tail]),
            data=tokens.joined(runs[head : len(runs) - tail]),
        )
        return lsp.SemanticTokensDelta([edit] if edit.delete_count or edit.data else [], id)

    def some_tokens(self, params: lsp.SemanticTokensRangeParams) -> lsp.SemanticTokens | None:
        if not (file := self.open.get(params.text_document.uri)):
            return None
        first, end = params.range.start.line, params.range.end.line + 1
        lines = map(file.document.line, range(first, min(end, file.document.starts[-1])))
        own = tokens.tokens_of(lines, file.columns.units)
        return lsp.SemanticTokens(tokens.joined(tokens.runs_of([(first, own)])))

    async def _colour(self, file: _Open) -> tuple[str, list[tokens.Run]]:
        placed, known = list(file.document.placed()), file.tokens
        async for game in _in_spells(file.document.games):
            if game not in known:
                known[game] = tokens.tokens_of(game.lines, file.columns.units)
        file.tokens = {game: known[game] for _, game in placed}
        file.coloured = next(self.ids), tokens.runs_of((at, known[it]) for at, it in placed)
        return file.coloured


async def _in_spells(games: Sequence[Game]) -> AsyncIterator[Game]:
    began = time.monotonic()
    for game in games:
        yield game
        if time.monotonic() - began > _SPELL:
            await asyncio.sleep(_PAUSE)
            began = time.monotonic()


def _diagnostic(file: _Open, start: int, finding: Finding) -> lsp.Diagnostic:
    severities = lsp.DiagnosticSeverity
    causes = [
        lsp.DiagnosticRelatedInformation(
            lsp.Location(file.uri, file.columns.range(at, start)), label
        )
        for at, label in finding.causes
    ]
    return lsp.Diagnostic(
        file.columns.range(finding.at, start),
        finding.message,
        severities.Warning if finding.code in WARNINGS else severities.Error,
        code=str(finding.code),
        source=_NAME,
        related_information=causes or None,
    )


def _symbol(
    file: _Open, start: int, part: Part, rounds: Sequence[Part] | None = None
) -> lsp.DocumentSymbol:
    first, last = start + part.first, start + part.last
    return lsp.DocumentSymbol(
        name=part.name,
        kind=lsp.SymbolKind.Event if rounds is None else lsp.SymbolKind.Module,
        range=file.columns.lines(first, last),
        selection_range=file.columns.lines(first, first),
        detail=part.detail,
        children=None if rounds is None else [_symbol(file, start, each) for each in rounds],
    )
