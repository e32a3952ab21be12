title: {en: This was discussed before and may help, zh: 以前有过相关内容，也许有帮助}
docs_title: {en: The documentation may cover this, zh: 文档里也许有答案}
thread: {en: From an earlier thread, zh: 来自以往的帖子}
docs: {en: From the documentation, zh: 来自文档}
still_open: {en: "Also reported, still open", zh: 也有人反馈过，尚未解决}
closed_unanswered: {en: "Also reported, closed with no answer", zh: 也有人反馈过，已关闭但没有答案}
someone: {en: a member, zh: 一位成员}
accepted: {en: "Accepted answer by {author}", zh: "{author} 的回答，已被采纳"}
confirmed_by_asker: {en: "Reply by {author}, confirmed by the asker", zh: "{author} 的回复，提问者确认有效"}
self_solved: {en: "Solved by the asker, {author}", zh: "提问者 {author} 自己解决了"}
confirmed_by_others: {en: "Reply by {author}, confirmed by others", zh: "{author} 的回复，其他人确认有效"}
pull_request: {en: Closed by a change to the code, zh: 已由代码改动关闭}
duplicate: {en: Marked as a duplicate, zh: 被标记为重复问题}
maintainer: {en: "Reply by {author}, a maintainer", zh: "维护者 {author} 的回复"}
announcement: {en: "Posted by {author}", zh: "{author} 发布"}
reply: {en: "Reply by {author}, not confirmed", zh: "{author} 的回复，未经确认"}
other_version: {en: "About {name} {theirs}; you have {yours}", zh: "当时是 {name} {theirs}，你的是 {yours}"}
link_left_out: {en: (link left out), zh: （链接已省略）}
command_left_out: {en: (install command left out), zh: （安装命令已省略）}
