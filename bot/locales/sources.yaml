# The console's Sources pages.
title: {en: Sources, zh: 资料来源}
note: {en: "The docs, threads and releases that the bot answers from", zh: 机器人用来作答的文档、帖子和版本历史}
entrance: {en: "Point the bot at your project's docs, issues and releases, for every community.", zh: 让机器人学习项目的文档、issue 和版本历史，供所有社区使用。}

step_add: {en: Add a source, zh: 添加来源}
step_add_how: {en: Your project's documentation is a good start., zh: 建议从项目文档开始。}
step_learn: {en: Let it read, zh: 等待读取}
step_learn_how: {en: "It works in the background, and goes on after a restart.", zh: 读取在后台进行，重启后也会继续。}
step_ask: {en: Ask a question, zh: 试着提问}
step_ask_how: {en: See the reply that a member would get., zh: 看看成员会收到怎样的回复。}
step_connect: {en: Connect your chat, zh: 接入聊天平台}
step_connect_how:
  en: "Run `tracemedic init`, fill in a Discord or Telegram token, and restart."
  zh: "执行 `tracemedic init`，填入 Discord 或 Telegram 的 token，然后重启。"

add: {en: Add a source, zh: 添加来源}
add_first: {en: What should the bot learn first?, zh: 先让机器人学什么？}
for_everyone: {en: What you add here answers in every community., zh: 在这里添加的来源供所有社区使用。}
for_community: {en: What you add here answers only in this community., zh: 在这里添加的来源只供本社区使用。}
ask_operator:
  en: Only the bot's operator can add a GitHub repository or a release history. You can upload an export of the issues.
  zh: 只有机器人的运维者能添加 GitHub 仓库或版本历史。你可以上传 issue 的导出文件。
kind_docs: {en: Documentation, zh: 文档}
kind_github: {en: GitHub issues, zh: GitHub issue}
kind_discourse: {en: Discourse forum, zh: Discourse 论坛}
kind_threads: {en: Exported threads, zh: 导出的帖子}
kind_repo: {en: Release history, zh: 版本历史}
kind_chat: {en: The community's own chat, zh: 社区自己的聊天}
about_docs: {en: A manual or an FAQ. The bot quotes the section that answers and links to it., zh: 手册或常见问题。机器人会引用相关章节并附上链接。}
about_github: {en: "A repository's issues and discussions, kept up to date.", zh: 仓库的 issue 和讨论，会定期更新。}
about_discourse: {en: "A forum's public topics, kept up to date.", zh: 论坛的公开主题，会定期更新。}
about_threads: {en: "Files exported from GitHub, Discourse, Discord or Telegram.", zh: 从 GitHub、Discourse、Discord 或 Telegram 导出的文件。}
about_repo: {en: "A Python project's git tags, to tell which release broke or fixed something.", zh: Python 项目的 git 标签，用来判断哪个版本引入或修复了问题。}
about_chat: {en: "Use `/learn on` in a channel, and its solved questions are learned.", zh: "在频道里执行 `/learn on`，机器人就会学习那里已解决的问题。"}

state_waiting: {en: Waiting, zh: 排队中}
state_running: {en: Reading, zh: 读取中}
state_ready: {en: Ready, zh: 已就绪}
state_failed: {en: Failed, zh: 失败}
state_live: {en: Learns as it happens, zh: 随时学习}
state_unfinished: {en: Unfinished, zh: 未完成}
every_community: {en: Every community, zh: 所有社区}
this_community: {en: Only this community, zh: 仅本社区}
waiting: {en: Waiting for its turn. You can leave this page., zh: 正在排队，可以先离开本页。}
paused: {en: "Paused for {time}: {reason}.", zh: "暂停 {time}：{reason}。"}
read_so_far: {en: "{count} read", zh: "已读取 {count} 条"}
may_leave: {en: You can leave this page., zh: 可以先离开本页。}
reload: {en: Reload, zh: 刷新本页}
failed: {en: Nothing was learned., zh: 没有学到任何内容。}
failed_kept: {en: The last reading failed. What was learned before still answers., zh: 最近一次读取失败，之前学到的内容仍在使用。}
failed_hidden: {en: The operator can see why., zh: 运维者可以看到原因。}
unfinished: {en: "A command on the server is reading it, or was stopped before the end.", zh: 服务器上的命令正在读取，或者中途停止了。}
operators: {en: The bot's operator manages this source., zh: 这个来源由机器人的运维者管理。}
sections: {en: Sections, zh: 章节}
threads: {en: Threads, zh: 帖子}
releases: {en: Releases, zh: 版本}
helped: {en: Helped, zh: 有帮助}
no_help: {en: Didn't help, zh: 没帮助}
last_read: {en: Last read, zh: 上次读取}
next_read: {en: Next reading, zh: 下次读取}
in: {en: "in {time}", zh: "{time}后"}
changes: {en: "Last reading: {added} new, {updated} changed, {dropped} gone.", zh: "上次读取：新增 {added}，更新 {updated}，移除 {dropped}。"}
unanswered: {en: "No answer was found in {count}.", zh: "其中 {count} 个没有找到解答。"}
check_link: {en: "Check that its links open:", zh: 请确认链接能打开：}
unreadable: {en: "{count} could not be read", zh: "{count} 条无法读取"}
left_out: {en: What was left out, zh: 跳过的内容}
refresh: {en: Refresh, zh: 重新读取}
retry: {en: Try again, zh: 重试}
change: {en: Change, zh: 修改}
upload_again: {en: Upload again, zh: 重新上传}
remove: {en: Remove, zh: 移除}
confirm: {en: "Remove {name}, and all that was learned from it?", zh: "移除 {name} 以及从中学到的全部内容？"}
confirm_shared: {en: "Remove {name}, and all that was learned from it, in every community?", zh: "从所有社区移除 {name} 以及从中学到的全部内容？"}
confirm_chat:
  en: "Erase all that was learned in {name}? Its channels go on learning until you use /learn off there."
  zh: "清除在 {name} 学到的全部内容？在频道里执行 /learn off 之前，机器人还会继续学习。"
removed: {en: "Removed, with all that was learned from it.", zh: 已移除，从中学到的内容也已删除。}

try: {en: Try a question, zh: 试着提问}
try_note: {en: Only you see it. No case is opened., zh: 只有你能看到，不会进入队列。}
try_hint: {en: "Ask something that your docs or threads answer, or paste an error", zh: 问一个文档或帖子里有答案的问题，或粘贴一段报错}
ask: {en: Ask, zh: 提问}
answer_learned: {en: This reply quotes what was learned., zh: 这条回复引用了学到的内容。}
answer_other: {en: "No thread or page was close enough to quote. The bot would reply:", zh: 没有足够贴切的帖子或页面可以引用。机器人会这样回复：}

field_docs_url: {en: Where the docs are published, zh: 文档的发布地址}
hint_docs_url: {en: Replies link to it. The bot reads your files and never visits this address., zh: 回复会链接到这里。机器人只读取你提供的文件，不会访问这个地址。}
field_extension: {en: "On that site, guide/data.md is at", zh: guide/data.md 在该网站上的地址}
ending_none: {en: guide/data (Docusaurus), zh: guide/data（Docusaurus）}
ending_html: {en: "guide/data.html (Sphinx, Read the Docs)", zh: guide/data.html（Sphinx、Read the Docs）}
ending_slash: {en: guide/data/ (MkDocs), zh: guide/data/（MkDocs）}
ending_keep: {en: "guide/data.md (GitHub's file view, built HTML)", zh: guide/data.md（GitHub 文件页、构建好的 HTML）}
field_anchors: {en: Links to headings follow, zh: 标题锚点的规则}
anchors_auto: {en: The site's configuration file, zh: 按网站的配置文件判断}
field_files: {en: Upload files, zh: 上传文件}
hint_files_docs:
  en: "Pages in Markdown, reST, HTML or notebooks, or one ZIP file, such as GitHub's **Download ZIP**. Up to {limit} MB."
  zh: "Markdown、reST、HTML 页面或 notebook，也可以是一个 ZIP 文件，比如 GitHub 的 **Download ZIP**。最多 {limit} MB。"
hint_files_threads:
  en: "JSON or JSON Lines files, or one ZIP file of them, up to {limit} MB: from DiscordChatExporter, Telegram Desktop, Discourse, or `gh issue list --state all --limit 5000 --json number,title,body,url,author,createdAt,state,labels,comments > issues.json`"
  zh: "JSON 或 JSON Lines 文件，或者装有它们的一个 ZIP 文件，最多 {limit} MB。可以来自 DiscordChatExporter、Telegram Desktop、Discourse，或 `gh issue list --state all --limit 5000 --json number,title,body,url,author,createdAt,state,labels,comments > issues.json`"
choose_again: {en: "If you had chosen files, choose them again.", zh: 如果刚才选过文件，请重新选择。}
field_folder: {en: Folder in the ZIP file (optional), zh: ZIP 文件里的目录（选填）}
hint_folder: {en: "The one that is published at the address above, if the ZIP file holds more.", zh: 如果 ZIP 里还有别的内容，请填写与上面的地址对应的目录。}
field_or_path: {en: Or a path on the server, zh: 或者填写服务器上的路径}
hint_or_path: {en: In place of an upload. **Refresh** then reads it again., zh: 代替上传。之后点“重新读取”即可更新。}
field_path: {en: Path on the server, zh: 服务器上的路径}
hint_path: {en: "To read another path, add it as a new source.", zh: 要读取别的路径，请另外添加一个来源。}
field_github: {en: Repository, zh: 仓库}
hint_github: {en: "OWNER/REPO, or its address. It is read with the server's `github_token`.", zh: "填写 OWNER/REPO 或仓库地址。读取时使用服务器的 `github_token`。"}
token_how:
  en: "GitHub's API needs a token, even for a public repository. Put a read-only one in the setting `github_token` or in `TRACEMEDIC_GITHUB_TOKEN`, and restart. Or upload the issues under **Exported threads**."
  zh: "即使是公开仓库，GitHub 的 API 也需要 token。请把一个只读 token 填入 `github_token` 设置或 `TRACEMEDIC_GITHUB_TOKEN`，然后重启。也可以在“导出的帖子”里上传 issue。"
field_discourse: {en: The forum's address, zh: 论坛地址}
hint_discourse: {en: "It is read as a visitor who is not signed in, at under three topics a second.", zh: 以未登录访客的身份读取，每秒不到三个主题。}
field_repo: {en: Git repository, zh: Git 仓库}
hint_repo: {en: "Its address, or the path of a clone on the server. Its code is read and never run.", zh: 填写仓库地址，或服务器上克隆的路径。只读取代码，不会执行。}
more: {en: More options, zh: 更多选项}
field_maintainers: {en: Maintainers, zh: 维护者}
hint_maintainers:
  en: Names or ids, with commas between. Their links and install commands are quoted whole. On Telegram, give the numeric id.
  zh: 填写名字或 ID，用逗号分隔。他们给出的链接和安装命令会被完整引用。Telegram 请填数字 ID。
field_threads_url: {en: The forum's or group's address, zh: 论坛或群组的地址}
hint_threads_url: {en: "Needed for Discourse. For a public Telegram group, `https://t.me/NAME` gives links that open for anyone.", zh: "Discourse 必须填写。公开的 Telegram 群组填 `https://t.me/NAME`，链接就对所有人可用。"}
field_packages: {en: Import names, zh: 导入名}
hint_packages: {en: "With commas between. If empty, the project's own package is read.", zh: 用逗号分隔。留空则读取项目自己的包。}
field_distribution: {en: The name that pip knows, zh: pip 使用的包名}
hint_distribution: {en: Only if the packaging files do not give it., zh: 只有打包文件里没写时才需要填写。}
field_since: {en: Oldest release to read, zh: 最早读取的版本}
hint_since: {en: "If empty, every release is read.", zh: 留空则读取所有版本。}
field_repo_url: {en: The repository's web page, zh: 仓库的网页地址}
hint_repo_url: {en: "For links, if neither its remote nor its packaging files name it.", zh: 用于生成链接。只有远程地址和打包文件里都没有时才需要填写。}
audience_all:
  en: It will be quoted to everyone who can reach the bot, on the public page too. Add nothing private here.
  zh: 这些内容会引用给所有能使用机器人的人，包括公开网页的访客。请不要添加私密内容。
audience_own:
  en: It will be quoted to every member of the community. Add no export of a private channel.
  zh: 这些内容会引用给社区的所有成员。请不要添加私密频道的导出文件。
replaces: {en: The new files take the place of the earlier ones. What they lack is forgotten., zh: 新文件会取代之前上传的文件，其中没有的内容会被删除。}
learn: {en: Learn it, zh: 开始学习}
save: {en: Save and read again, zh: 保存并重新读取}
sending: {en: Sending…, zh: 正在发送…}

operator_only: {en: Only the bot's operator can do that., zh: 只有机器人的运维者能执行这个操作。}
gone: {en: That source has been removed., zh: 这个来源已被移除。}
being_read: {en: That source is being read. Wait until it is done., zh: 这个来源正在读取，请等它完成。}
already_there: {en: That source is already in the list. Refresh or change it there., zh: 列表里已经有这个来源，请在那里重新读取或修改。}
too_many: {en: "Moderators can add {limit} sources to a community. Remove one first.", zh: "管理员最多能为一个社区添加 {limit} 个来源，请先移除一个。"}
too_long: {en: "A field takes up to {limit} characters.", zh: "每一栏最多 {limit} 个字符。"}
files_or_path: {en: "Choose files to upload or give a path, but not both.", zh: 请上传文件或填写路径，两者选其一。}
no_files: {en: Choose the files to upload., zh: 请选择要上传的文件。}
bad_address: {en: "Give an address such as https://example.org/docs/, with no password, ? or # in it.", zh: "请填写形如 https://example.org/docs/ 的地址，其中不能有密码、? 或 #。"}
https_only: {en: "The address must start with https:// and name no port. Only the operator can add another.", zh: "地址必须以 https:// 开头，且不带端口。其他地址只有运维者能添加。"}
bad_repository: {en: Name the repository as OWNER/REPO., zh: 请按 OWNER/REPO 的格式填写仓库。}
no_token: {en: The server has no github_token., zh: 服务器没有设置 github_token。}
no_such_path: {en: "The server has no file or folder {path}. Give its full path.", zh: "服务器上没有 {path} 这个文件或目录，请填写完整路径。"}
bad_folder: {en: "Name the folder as it is in the ZIP file, such as docs/en.", zh: 请按 ZIP 文件里的写法填写目录，例如 docs/en。}
wrong_file: {en: "{name} cannot be learned here. Upload {suffixes} files.", zh: "这里无法学习 {name}。请上传这些类型的文件：{suffixes}。"}
one_archive: {en: Upload a ZIP file by itself., zh: ZIP 文件请单独上传。}
password_in_address: {en: "Leave the name and password out of the address. For a private repository, give the path of a clone.", zh: 地址里不要带用户名和密码。私有仓库请填写克隆的路径。}
bad_package: {en: An import name looks like my_project., zh: 导入名的格式形如 my_project。}
bad_distribution: {en: The name that pip knows looks like my-project., zh: pip 包名的格式形如 my-project。}
bad_version: {en: Give the oldest release as a version such as 1.4., zh: 最早的版本请填写形如 1.4 的版本号。}
too_large: {en: "An upload takes up to {limit} MB. Compress it as a ZIP file, or upload it in parts.", zh: "一次最多上传 {limit} MB。请压缩成 ZIP 文件，或分几次上传。"}
too_many_files: {en: Those are too many files. Upload them as one ZIP file., zh: 文件太多，请打包成一个 ZIP 文件上传。}
too_slow: {en: "The upload took more than {minutes} minutes.", zh: "上传超过了 {minutes} 分钟。"}
bad_file_name: {en: "The file name “{name}” is too long, empty or used twice.", zh: "文件名“{name}”太长、为空或重复。"}
cannot_store: {en: "The server cannot store the upload: {reason}.", zh: "服务器无法保存上传的文件：{reason}。"}
upload_in_hand: {en: Another upload to this community is still arriving. Try again when it is done., zh: 本社区还有一个上传没有完成，请稍后再试。}
