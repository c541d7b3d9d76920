"""E-mail, over IMAP from a real Dovecot."""

from errands import Trials
from harness import free_ports
from inboxes import dovecot
from mail_trials import try_inbox


def test_imap(project, site, either_mode):
    with dovecot() as inbox:
        try_inbox(project, site, inbox)


def test_an_inbox_that_cannot_be_read_proves_nothing(project, site):
    trials = Trials(project)
    with dovecot() as inbox:
        for name, settings, words in [
                ("none", None, "has no inbox"),
                ("closed", {"url": f"imap://127.0.0.1:{free_ports(1)[0]}"}, "cannot be read"),
                ("refused", inbox.settings | {"password": "wrong"}, "Login denied"),
                ("other", {"url": site.url}, "status 404")]:
            project.configure(registry={"targets": {name: {
                "platform": "web", "url": site.url, **({"inbox": settings} if settings else {})}}})
            trials.fails(words, "Verify no email was sent to a@example.com", target=name)
        trials.run()
