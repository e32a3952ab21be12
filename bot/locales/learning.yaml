notice:
  en: |-
    **I now learn from this channel.** When a question here is solved, I keep it with its replies and their authors' names for {days} days, and may quote the answer to the next person who asks. A moderator can have earlier questions read in too. I quote it only where those who can read this channel could have read it anyway, and no model is trained on it.

    To keep your messages out, use `/privacy`.
  zh: |-
    **我现在会从本频道学习。** 这里的问题解决后，我会把问题、回复和作者昵称保存 {days} 天，并可能把答案引用给下一位提问者。管理员也可以让我读入以前的问题。引用只会出现在原本就能看到本频道的人面前，也不会用于训练模型。

    如果不希望你的消息被收录，请使用 `/privacy`。
reminder:
  en: Once solved, this may be quoted to others here. `/privacy` opts you out.
  zh: 问题解决后，内容可能被引用给这里的其他人。可用 `/privacy` 退出。
is_on:
  en: I learn from solved questions in this channel, and keep them for {days} days. `/learn history` reads earlier ones, on Discord. `/learn off` stops it and erases what I learned here.
  zh: 我会从本频道已解决的问题中学习，并保存 {days} 天。在 Discord 上可用 `/learn history` 读入以前的问题。`/learn off` 停止学习并删除在这里学到的内容。
is_off:
  en: I do not learn from this channel. `/learn on` starts it and tells the members here. Solved questions are then kept for {days} days.
  zh: 我不会从本频道学习。`/learn on` 可开启，并会告知这里的成员。开启后，已解决的问题会保存 {days} 天。
turned_on: {en: "I now learn from this channel, and have told its members.", zh: 已开启学习，并已告知本频道的成员。}
turned_off: {en: "I no longer learn from this channel (threads erased: {count}).", zh: "已停止从本频道学习（删除了 {count} 个帖子）。"}
cannot_tell_members: {en: "I cannot post here to tell the members, so nothing has changed.", zh: 我无法在这里发言告知成员，因此没有开启。}
turn_on_first: {en: "Use /learn on first, which tells the members.", zh: 请先使用 /learn on，它会告知成员。}
no_history:
  en: This platform gives bots no history. Whoever runs the bot can learn an export with tracemedic learn threads.
  zh: 这个平台不向机器人提供历史消息。运维者可以用 tracemedic learn threads 读入导出的记录。
reading_history: {en: I am reading this channel's history. I will post a summary here., zh: 正在读取本频道的历史消息，完成后会在这里发布汇总。}
history_read:
  en: "I have read this channel's history. Threads learned: {learned}. Already known: {unchanged}. Left out with no answer: {unanswered}. Left out because someone opted out: {opted_out}."
  zh: 已读完本频道的历史消息。新学到 {learned} 个帖子，{unchanged} 个之前已学过，{unanswered} 个没有答案，{opted_out} 个因有人选择退出而未收录。
history_refused: {en: "I could not read all of this channel's history: {reason}", zh: "无法读完本频道的历史消息：{reason}"}

privacy:
  en: "**Learning:** where a moderator has turned it on, solved questions and their replies are kept for {days} days, and may be quoted with your name in the same server or group."
  zh: "**学习**：在管理员开启了学习的频道里，已解决的问题及其回复会保存 {days} 天，并可能带着你的昵称在同一服务器或群组内被引用。"
button_opt_out: {en: Never quote me, zh: 不要引用我}
button_opt_in: {en: Allow quoting me, zh: 允许引用我}
opted_out: {en: "I will not learn from your messages, and have erased the threads that I had learned with them.", zh: 我不会再收录你的消息，已收录的相关帖子也已删除。}
opted_in: {en: Your messages may be learned from now on., zh: 从现在起，你的消息可以被收录。}

no_such_entry: {en: "That thread or page is no longer known, or may not be shown here.", zh: 这个帖子或页面已不存在，或不能在这里显示。}
chosen: {en: A moderator thinks that this will help., zh: 管理员认为这段内容会有帮助。}
found: {en: Threads and docs, zh: 帖子和文档}
