settings:
  en: |-
    **Replies:** {replies}
    **A marked solution:** {solved}
    **Many reports of one error:** {surges}
    **Helpers:** {helpers}
    **Pinged when a person is needed, or after {hours} h with no answer:** {pings}

    To change them, give `/forum` any of: {choices}
    `/helpers` and `/ping` add or remove a role or a member.
  zh: |-
    **回复方式**：{replies}
    **标记解决方案后**：{solved}
    **多人报告同一报错**：{surges}
    **答疑助手**：{helpers}
    **需要人工或 {hours} 小时无人解答时提醒**：{pings}

    如需修改，在 `/forum` 后加上：{choices}
    用 `/helpers` 和 `/ping` 添加或移除身份组、成员。
replies_inline: {en: below the report, zh: 直接回复在提问下方}
replies_thread: {en: "in a thread that I open, if I may Create Public Threads", zh: 由我开一个子区回复（需要“创建公开子区”权限）}
solved_archive: {en: archives its post or thread, zh: 归档所在的帖子或子区}
solved_keep: {en: leaves its post or thread open, zh: 保持帖子或子区开放}
surges_announce: {en: "announced in the `/alerts` channel, if there is one", zh: 在 `/alerts` 频道（如已设置）通知}
surges_ignore: {en: not announced, zh: 不通知}
nobody: {en: nobody, zh: 无}
any: {en: Any framework, zh: 任意框架}
no_threads: {en: I cannot open threads on this platform. My replies already form a reply chain with the report., zh: 我无法在这个平台上开子区。我的回复本来就和提问连成一条回复链。}
bad_role: {en: "Choose a role other than everyone. On Telegram, reply to a member or name them instead.", zh: 请选择 everyone 以外的身份组。在 Telegram 上请改为回复或提及某位成员。}
too_many_people: {en: "A list holds at most {limit} roles and members.", zh: "一个名单最多包含 {limit} 个身份组和成员。"}

ping_wants_human: {en: The author asks for a person to look at this., zh: 提问者希望有人来看看这个问题。}
ping_fix_failed: {en: "My answers did not help, so this needs a person.", zh: 我的解答没有帮助，需要人工来看看。}
ping_unanswered: {en: "This was asked {waited} ago, and still needs an answer.", zh: "这个问题是 {waited}前提出的，仍在等待解答。"}

solution: {en: See the solution, zh: 查看解决方案}
marked: {en: "{name} marked this message as the solution. {link}", zh: "{name} 把这条消息标记为解决方案。{link}"}
mark_what:
  en: "Use this on the message that solved it: Apps › Mark as solution on Discord, or a reply with /solution on Telegram."
  zh: 请对解决了问题的那条消息使用：Discord 上选“APP › 标记为解决方案”，Telegram 上用 /solution 回复它。
not_the_question: {en: That is the question. Mark the message that solved it., zh: 这条是提问本身，请标记解决了问题的那条消息。}
not_a_helper: {en: Only this channel's helpers and the moderators can do that., zh: 只有本频道的答疑助手和管理员可以这样做。}
already_proposed: {en: This case already has a lesson or a draft of one., zh: 这个问题已经有条目或草稿了。}
proposal_needs_fix: {en: "Nobody has answered this case yet. Give the fix after /propose.", zh: 还没有人解答这个问题。请在 /propose 后写上解决方法。}
proposed: {en: Thank you. A moderator will read your lesson before it is published., zh: 谢谢！管理员审阅后就会发布。}
