# Whole messages that the bot understands, separated by bars. Case and punctuation do not count.
words_yes: {en: "yes|y|yeah|yep|correct|right|it is|it does|i did|i do|yup|yes it is|yes it does|yes it did|yes i do|yes i did", zh: "是|是的|对|对的|有|有的|嗯|没错"}
words_no: {en: "no|n|nope|it isn't|it doesn't|i didn't|i don't|nah|no it isn't|no it's not|no it doesn't|no it didn't|no i don't|no i didn't", zh: "不|不是|不是的|否|不对|没有|没"}
words_unknown:
  en: "don't know|i don't know|i do not know|dunno|idk|no idea|not sure|i'm not sure|unknown|skip"
  zh: "不知道|我不知道|不清楚|不太清楚|不确定|不晓得|不会看|跳过"
words_thanks: {en: "thanks|thank you|thanks a lot|thx|ty|ok|okay|great|got it", zh: "谢谢|感谢|多谢|谢了|非常感谢|好的|收到|明白了"}
words_greeting: {en: "hi|hello|hey|help|start", zh: "你好|您好|在吗|嗨|帮助"}

field_framework: {en: Framework, zh: 框架}
field_framework_version: {en: Version, zh: 版本}
field_project: {en: Project, zh: 项目}
field_project_version: {en: Project version, zh: 项目版本}
field_python: {en: Python, zh: Python}
field_os: {en: OS, zh: 系统}
field_gpu: {en: GPU, zh: 显卡}
field_cpu: {en: CPU, zh: CPU}
field_arch: {en: CPU architecture, zh: CPU 架构}
field_cuda: {en: CUDA, zh: CUDA}
field_cudnn: {en: cuDNN, zh: cuDNN}
field_driver: {en: Driver, zh: 驱动}
field_other: {en: "{name} version", zh: "{name} 版本"}

button_solved: {en: Solved, zh: 已解决}
button_no_help: {en: Didn't help, zh: 没有帮助}
button_human: {en: Ask a human, zh: 转人工}
button_reopen: {en: Reopen, zh: 重新打开}
button_more: {en: Full writeup, zh: 查看全文}
button_yes: {en: "Yes", zh: 是}
button_no: {en: "No", zh: 否}
button_answer: {en: Answer…, zh: 填写…}
button_unknown: {en: Don't know, zh: 不知道}
button_paste: {en: Paste the output…, zh: 粘贴输出…}
button_share: {en: Share my saved one, zh: 发送已保存的环境}
button_forget: {en: Delete it all, zh: 全部删除}

form_answer: {en: About your setup, zh: 补充信息}
form_output: {en: "Answers, command output or the full log", zh: 你的回答、命令输出或完整日志}
form_files: {en: Logs or screenshots, zh: 日志或截图}
form_diagnose: {en: Diagnose an error, zh: 诊断报错}
form_error: {en: The whole error and what you ran, zh: 完整报错和你运行的内容}
form_env: {en: Your environment, zh: 你的环境}
form_env_output: {en: What the command printed, zh: 命令的输出}
form_empty: {en: The form was empty., zh: 表单是空的。}
prompt: {en: "{label}: send it as a reply to this message. Any command cancels.", zh: "{label}：请回复本条消息。发送任意命令可取消。"}

question_label: {en: "Q{number}: ", zh: "第{number}问："}
reminder:
  en: "Is this still a problem? I am waiting for an answer to my question above. If I hear nothing, I will close this in {days} days."
  zh: "问题还在吗？上面的提问还在等你回答。如果 {days} 天内没有消息，我会关闭这个问题。"
how_to_answer: {en: A short reply or the pasted output will do., zh: 直接回复或粘贴命令输出即可。}
handed_over: {en: "This is in the moderators' queue as case {number}.", zh: "已转给管理员，问题编号 {number}。"}
no_moderators:
  en: No moderator reads this chat. **Ask a human** writes a report that you can post in a help channel.
  zh: 管理员看不到这个对话。点**转人工**可生成一份报告，你可以把它发到答疑频道。
take_this_report:
  en: "No moderator reads this chat. Here is your report, with secrets masked, to post in a help channel or an issue:"
  zh: 管理员看不到这个对话。下面是已脱敏的报告，可以发到答疑频道或提交 issue：
closed_solved: {en: "**Marked as solved.**", zh: "**已标记为解决。**"}
closed_duplicate: {en: "**Closed as a duplicate.**", zh: "**与已有问题重复，已关闭。**"}
closed_upstream: {en: "**Closed: this needs a fix in the project itself.**", zh: "**需要上游项目修复，已关闭。**"}
closed_stale: {en: "**Closed for lack of activity.**", zh: "**长时间没有动静，已关闭。**"}
next_candidate: {en: "Sorry that didn't help. Here is the next possibility.", zh: 抱歉刚才的方法没用，再看看下一种可能。}
exhausted: {en: "Sorry, I have no other answer for this", zh: 抱歉，我没有别的办法了}
withdrawn: {en: A moderator withdrew my answer. Please disregard it., zh: 管理员撤回了我的回答，请不要按它操作。}
chosen: {en: A moderator chose this answer for you., zh: 管理员为你选择了这条解答。}
from_screenshot: {en: Read from your screenshot, zh: 从截图中识别到}
used_saved:
  en: "I used your saved environment: {facts}. If it has changed, correct it with `/env`."
  zh: "我参考了你保存的环境：{facts}。如有变化，请用 `/env` 更正。"
leak:
  en: "**Your message holds a secret** ({kinds}). I masked it in my copy, but treat it as leaked: revoke it now, then delete the message."
  zh: "**你的消息里有密钥**（{kinds}）。我保存的副本已打码，但它已经泄露：请立即吊销，再删除这条消息。"

no_change: {en: "That does not change my reply above.", zh: 这不影响上面的回复。}
did_it_work: {en: "Did the fix solve your problem?", zh: 上面的方法解决你的问题了吗？}
still_asking: {en: "I still need an answer to what I asked above. If you are stuck, ask a human.", zh: 上面的提问还需要你回答。如果不知道怎么查，可以转人工。}
was_closed: {en: "This case is closed. Reopen it if you still need help.", zh: 这个问题已关闭。如果还需要帮助，请重新打开。}
received: {en: Noted., zh: 收到。}
tell_me: {en: Tell me how the fix goes., zh: 试过之后告诉我结果。}
take_your_time: {en: "Take your time, and tell me how it goes.", zh: 不急，试过之后告诉我结果。}
from_writeup: {en: What the writeup says on that, zh: 条目中的相关说明}
look_up_gpu:
  en: "`nvidia-smi` shows the GPU, the driver and the newest CUDA that the driver can run. `nvcc -V` shows the CUDA toolkit, if one is installed."
  zh: "`nvidia-smi` 会显示显卡、驱动，以及驱动支持的最高 CUDA 版本。如果装了 CUDA Toolkit，`nvcc -V` 会显示它的版本。"
look_up_packages:
  en: "`python -V` shows the version of Python, and `python -m pip list` that of each package. Run them where the error happens."
  zh: "`python -V` 会显示 Python 的版本，`python -m pip list` 会显示每个包的版本。请在出错的环境里运行。"
explained: {en: "If that does not answer your question, ask a human.", zh: 如果这没有解答你的疑问，可以转人工。}
cannot_explain: {en: I have nothing written that answers your question., zh: 我手头的资料回答不了你的这个疑问。}
noted: {en: Got it. I have updated my reply., zh: 收到，已更新回复。}
posted: {en: I have replied in the chat., zh: 已在对话中回复。}
held: {en: "Got it. A moderator checks my replies here before they appear.", zh: 收到。这里的回复要经管理员审核后才会发出。}
thanks: {en: Marked as solved. Thanks for saying so., zh: 已标记为解决，感谢反馈。}
human_called: {en: It is in the moderators' queue now., zh: 已转给管理员。}
not_yours:
  en: That belongs to someone else's question. Post your own error and I will look at it.
  zh: 这是别人的问题。把你自己的报错发出来，我来看看。
out_of_date: {en: That button is out of date., zh: 这个按钮已经失效。}
case_gone: {en: There is no such case. It may have expired or been deleted., zh: 没有这个问题，它可能已过期或被删除。}
bad_number: {en: "That is not a case's number, such as 12.", zh: 请输入问题编号，例如 12。}
no_case_here: {en: I have no open case here. Use this in its thread or as a reply to it., zh: 这里没有对应的问题。请在问题所在的帖子里使用，或回复那条消息。}
nothing_to_read: {en: There is no text or file there for me to read., zh: 没有可以读取的文字或文件。}
cannot_post: {en: I am not allowed to post here., zh: 我没有在这里发言的权限。}
stray_words: {en: "/{command} does not take “{words}”. Send /{command} alone to see the choices.", zh: "/{command} 不支持“{words}”。单独发送 /{command} 可查看选项。"}
unknown_framework: {en: "I know these frameworks: {names}.", zh: "我支持这些框架：{names}。"}
which_framework: {en: Which framework do you use?, zh: 你用的是哪个框架？}

too_fast: {en: "That is faster than I can read, so I skipped it. Please send it again in a minute.", zh: 发得太快了，这条我没有读。请一分钟后再发。}
chat_too_busy: {en: "This chat is too busy, so I skipped that. Please send it again in a minute.", zh: 这里消息太多，这条我没有读。请一分钟后再发。}
overloaded: {en: "I have too much waiting, so I skipped that. Please send it again in a few minutes.", zh: 待处理的消息太多，这条我没有读。请几分钟后再发。}
too_long: {en: That is over my limit of 10 MB. Send the part of the log around the first error., zh: 超过了 10 MB 的上限。请只发第一个报错附近的日志。}
damaged: {en: "My database is damaged, so I cannot answer until the operator has restored it.", zh: 我的数据库已损坏，管理员恢复之前无法回答。}
try_again: {en: "I can't do that just now, and nothing was changed. Please try again in a moment.", zh: 暂时无法处理，没有做任何更改。请稍后再试。}
failed: {en: "Something went wrong on my side, and I could not handle that. It is logged for the operator.", zh: 我这边出错了，没能处理。错误已记入日志。}
unread_too_many: {en: "I read only the first {limit} files and links.", zh: "我只读取了前 {limit} 个文件和链接。"}
unread_too_large: {en: "{name} is over my limit of {limit} MB. Send the part around the first error.", zh: "{name} 超过了 {limit} MB 的上限。请只发第一个报错附近的内容。"}
unread_failed: {en: "I could not download {name}. Please paste the text instead.", zh: "无法下载 {name}，请直接粘贴文字。"}

env_title: {en: "Your {framework} environment", zh: "你的 {framework} 环境"}
env_current: {en: Saved now, zh: 当前已保存}
env_not_here: {en: "Send me `/env` in a private chat to see it.", zh: "私聊我发送 `/env` 即可查看。"}
env_run: {en: "Run this where the error happens, and send me what it prints:", zh: 请在出错的环境里运行这条命令，把输出发给我：}
env_run_these: {en: "Run these where the error happens, and send me what they print:", zh: 请在出错的环境里运行这些命令，把输出发给我：}
env_fallback: {en: "If the import itself fails, run these instead:", zh: 如果 import 本身就失败，请改为运行：}
env_request: {en: "{name} would like to know your environment.", zh: "{name} 想了解你的运行环境。"}
env_requested: {en: I have asked them., zh: 已向对方发出请求。}
env_just_asked: {en: They were asked a few minutes ago., zh: 几分钟前刚请求过。}
env_unreadable: {en: "I found no versions in that, so nothing was saved.", zh: 没有从中读到版本信息，未保存。}
env_saved: {en: Saved for your next reports, zh: 已保存，之后提问时会自动使用}
env_correct: {en: "To correct it, give `/env` the right value, such as `python 3.11`.", zh: "如需更正，用 `/env` 加上正确的值，如 `python 3.11`。"}
env_shared: {en: Thanks. I have passed it on., zh: 谢谢，已转达。}
env_none: {en: You have no saved environment., zh: 你还没有保存环境信息。}
env_of: {en: "The environment of {name}:", zh: "{name} 的运行环境："}

template_title: {en: "Report template for {framework}", zh: "{framework} 提问模板"}
template_intro: {en: "Copy this and fill in what you can. The starred lines matter most.", zh: 请复制后填写，带 * 的最重要。}
template_command: {en: "This prints the versions:", zh: 这条命令可以输出版本信息：}
search_what: {en: "Give me some words from the error, such as: /search out of memory", zh: "请输入报错中的关键词，例如：/search 显存不足"}
search_nothing: {en: I found nothing for that. Try /diagnose with the whole error., zh: 没有找到相关条目。可以用 /diagnose 发送完整报错。}
search_title: {en: Nearest writeups, zh: 最接近的条目}
search_footer: {en: "These only resemble your words. For a diagnosis, paste the whole error.", zh: 这些条目只是与关键词相近。需要诊断请粘贴完整报错。}

help_title: {en: I match errors to known causes and fixes, zh: 我可以根据报错查找已知原因和解决方法}
help:
  en: |-
    Paste the whole error, or send a log, a notebook or a screenshot. I am a bot, and I answer only from written-up causes, release history, and quotations of earlier threads and docs. When I don't know, I say so.

    - `/diagnose` an error, a file or someone's message
    - `/env` saves your versions and GPU, or asks a member for theirs
    - `/template` shows what a good report contains
    - `/search` the known errors
    - `/solved` closes your question, and `/solution` marks the message that solved it
    - `/privacy` says what I store, and `/forget` deletes it

    Moderators start with `/channel` and `/triage`.
  zh: |-
    请粘贴完整报错，或发送日志、notebook、截图。我是机器人，只根据整理好的条目、版本历史以及以往帖子和文档的原文回答，不知道就会直说。

    - `/diagnose` 诊断报错、文件或某条消息
    - `/env` 保存你的版本和显卡信息，或请某位成员提供
    - `/template` 查看提问模板
    - `/search` 搜索已知报错
    - `/solved` 把你的问题标记为已解决，`/solution` 标记解决了问题的那条消息
    - `/privacy` 查看我保存哪些内容，`/forget` 删除这些内容

    管理员可以从 `/channel` 和 `/triage` 开始。
privacy:
  en: |-
    **What I store:** messages that report a problem, the text of their files, replies to them, your name and id, and an environment that you save. Other messages are dropped once read. Images are never kept.

    **Masked first:** tokens, keys, passwords, e-mail addresses and home-folder names, as far as I recognise them.

    **Who sees it:** this community's moderators and whoever runs this bot. Nothing goes to an outside model, and nothing is used for training.

    **For how long:** {days} days after the last activity. An error line that a moderator turns into a writeup, or keeps as an example of a wrong answer, stays longer.

    {learning}

    `/forget` deletes your data now.
  zh: |-
    **保存什么**：提问消息及其文件中的文字、别人的回复、你的昵称和 id，以及你保存的环境信息。其他消息读完即丢弃，图片一律不保存。

    **先打码**：我能识别的令牌、密钥、密码、邮箱地址和用户目录名。

    **谁能看到**：本社区的管理员和机器人的运维者。内容不会发给外部模型，也不会用于训练。

    **保存多久**：最后一次活动后 {days} 天。被管理员整理成条目、或留作错误解答示例的报错会保留更久。

    {learning}

    发送 `/forget` 可立即删除你的数据。
forget_sure:
  en: This deletes your cases, your saved environment, what you wrote in others' cases, threads that I learned with your words, and my replies to you. I will not learn from your messages again unless you allow it under `/privacy`. It cannot be undone.
  zh: 将删除你的所有问题、已保存的环境、你在别人问题下的发言，含有你发言的已收录帖子，以及我给你的回复。此后除非你在 `/privacy` 中允许，我不会再收录你的消息。此操作无法撤销。
forgotten: {en: "Done. Your data is gone (cases deleted: {count}).", zh: "已删除你的数据（共 {count} 个问题）。"}

terminal_welcome:
  en: Paste an error. /file PATH sends a log or screenshot, /1 presses a button, /help lists more, /quit leaves.
  zh: 请粘贴报错。/file 路径 发送日志或截图，/1 选择按钮，/help 查看更多，/quit 退出。
terminal_dot: {en: End each message with a line that holds only a dot., zh: 每条消息以只含一个英文句点的行结束。}
terminal_unknown: {en: "{word} is neither a command nor a button here. Try /help.", zh: "{word} 不是可用的命令或按钮，可发送 /help 查看。"}
terminal_no_file: {en: "There is no file at “{name}”.", zh: "找不到文件“{name}”。"}
