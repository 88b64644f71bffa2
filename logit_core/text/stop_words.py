"""Common function words. Like most such lists it holds "not" and "不", so by default we keep them."""

_ENGLISH = """
a about above after again against all am an and any are aren't as at be because been before being below
between both but by can can't cannot could couldn't did didn't do does doesn't doing don't down during each
few for from further had hadn't has hasn't have haven't having he her here hers herself him himself his how
i i'd i'll i'm i've if in into is isn't it it's its itself just me more most must my myself never no nor not
of off on once only or other our ours out over own same she should shouldn't so some such than that that's
the their theirs them themselves then there there's these they this those through to too under until up very
was wasn't we were weren't what when where which while who whom why will with won't would wouldn't you your
yours yourself
"""
_CHINESE = """
的 地 得 了 着 过 是 在 有 和 与 及 或 也 都 就 还 又 而 但 但是 而且 因为 所以 如果 把 被 给 对 从 到 向
我 你 他 她 它 我们 你们 他们 这 那 这个 那个 这些 那些 一个 什么 怎么 啊 吧 吗 呢 呀 哦 很 太 不 没 没有
"""
_SUBJECTS = "i you he she it we they that there here what who where when why how"
_VERBS = "ai are could did do does had has have is must sha should was were wo would"

FORMAT_1_STOP_WORDS = frozenset((_ENGLISH + _CHINESE).split())
STOP_WORDS = FORMAT_1_STOP_WORDS.union(
    (subject + ending for subject in _SUBJECTS.split() for ending in ("'s", "'re", "'ve", "'ll", "'d")),
    (verb + "n't" for verb in _VERBS.split()),
    (verb + "'ve" for verb in ("could", "must", "should", "would")),
)
