"""What column names tend to mean, in the languages of the files that people bring."""

import re
import unicodedata


def _any_of(words: str, chinese: str) -> re.Pattern[str]:
    longest_first = sorted(chinese.split(), key=len, reverse=True)
    return re.compile(rf"\b(?:{'|'.join(words.split())})s?\b|{'|'.join(longest_first)}")


TEXT = _any_of(
    "text review reviewtext comment sentence content body message tweet feedback opinion phrase remark "
    "evaluation sms commentaire avis texte texto comentario yorum kommentar",
    "评论 评价 内容 文本 句子 短评 正文 留言 意见 評論 評價 內容",
)
NOT_TEXT = _any_of(
    "id url link date time title summary headline name author user reviewer address location description "
    "product",
    "标题 地址 时间 日期 名称 昵称 用户 链接 编号 商品 標題 時間",
)
REPLY = _any_of("reply response answer", "回复 追评 回覆")
SENTIMENT = _any_of(
    "label sentiment polarity target class y liked recommend recommended recommendation feedback positive "
    "satisfied satisfaction duygu etiqueta",
    "标签 情感 情绪 类别 分类 好评 倾向 极性 推荐 满意 评价 標籤 類別 評價",
)
RATING = _any_of(
    "rating star score overall grade rate note puan estrella", "评分 星级 星 打分 分数 得分 評分"
)
OVERALL = _any_of("overall review total", "总体 总 综合 總")
NEGATION = _any_of("not non negative bad", "不 未 负面 差评")
CATEGORY = _any_of("topic category type group cluster genre class", "类别 分类 主题 类型")
NOT_LABEL = _any_of(
    "id index count vote like helpful helpfulness useful funny cool thumb age year month verified gender sex "
    "split fold confidence version finished progress consent complete completed",
    "编号 序号 点赞 有用 性别 数量 年龄",
)
ROW_NUMBER = _any_of("id index unnamed", "编号 序号 学号")
OUTCOME = _any_of(
    "outcome result diagnosis pass passed failed failure survived died death admit admitted default churn "
    "disease",
    "结果 诊断 是否",
)
FREQUENCY = _any_of("freq frequency count n", "频数 频次 人数 例数 頻數 人數")
_FILLER = _any_of("a is my customer", "的")


def means(name: str, *patterns: re.Pattern[str]) -> bool:
    """Does any word of the name have one of these meanings?"""
    return any(pattern.search(_spaced(name)) for pattern in patterns)


def means_only(name: str, *patterns: re.Pattern[str]) -> bool:
    """Does every word?"""
    rest = _spaced(name)
    for pattern in (*patterns, _FILLER):
        rest = pattern.sub(" ", rest)
    return means(name, *patterns) and not re.search(r"[\w!]", rest)


def last_place(name: str, pattern: re.Pattern[str]) -> int:
    """The last word says what a column is: a user's review is a review, and a review's title is a title."""
    return max((match.end() for match in pattern.finditer(_spaced(name))), default=0)


def is_known(cell: str) -> bool:
    """Is this cell a usual column name, and nothing more? "Great product" is a review."""
    return len(cell) <= 40 and means_only(cell, TEXT, NOT_TEXT, REPLY, SENTIMENT, RATING, NOT_LABEL, OUTCOME)


def _spaced(name: str) -> str:
    """reviewText, review_text and "Review Text" are all the same two words."""
    return re.sub(r"(?<=[a-z])(?=[A-Z])|[_\d]", " ", unicodedata.normalize("NFKC", name)).lower()
