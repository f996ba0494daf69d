# install, uninstall, dist and deb. Included by the top Makefile.

PREFIX ?= /usr/local

# The program finds its files relative to itself, so the layout below PREFIX is fixed.
dest = $(DESTDIR)$(PREFIX)
installed_data = $(shell find targets configs -type f ! -name README.md \
	! -path 'configs/packaging/*' ! -path 'configs/completion/*')
installed_pages = $(wildcard man/*.[157]) $(BUILD)/share/man/man7/sycl-cc-diagnostics.7
page_path = share/man/man$(subst .,,$(suffix $1))/$(notdir $1)
bash_completions = share/bash-completion/completions

dist_name = sycl-cc-$(VERSION)
dist_files = Makefile README.md CHANGELOG.md driver targets configs tests man \
	$(wildcard .ci .clang-format .clang-tidy .gitignore .shellcheckrc)
deb_tree = $(BUILD)/deb/$(dist_name)

.PHONY: install uninstall dist deb

install: all
	install -D -m 755 $(BUILD)/bin/sycl-cc "$(dest)/bin/sycl-cc"
	install -d "$(dest)/libexec/sycl-cc/tools" "$(dest)/share/cmake/sycl-cc"
	install -m 644 $(PRELOADS) "$(dest)/libexec/sycl-cc/"
	install -m 755 $(TWIN) "$(dest)/libexec/sycl-cc/"
	rm -rf "$(dest)/share/sycl-cc"
	@for file in $(installed_data); do install -D -m 644 $$file "$(dest)/share/sycl-cc/$$file" || exit; done
	@$(foreach page,$(installed_pages),install -D -m 644 $(page) "$(dest)/$(call page_path,$(page))" &&) true
	install -D -m 644 configs/completion/sycl-cc.bash "$(dest)/$(bash_completions)/sycl-cc"
	install -D -m 644 configs/completion/sycl-cc.zsh "$(dest)/share/zsh/site-functions/_sycl-cc"
	ln -sf sycl-cc "$(dest)/$(bash_completions)/sycl-c++"
	ln -sf ../../sycl-cc/configs/cmake/sycl-cc-config.cmake "$(dest)/share/cmake/sycl-cc/"
	for name in $(ALIASES); do \
		ln -sf sycl-cc "$(dest)/bin/$$name" && ln -sf sycl-cc.1 "$(dest)/share/man/man1/$$name.1" || exit; \
	done
	for name in $(STANDINS); do ln -sf ../../../bin/sycl-cc "$(dest)/libexec/sycl-cc/tools/$$name" || exit; done

uninstall:
	rm -rf $(foreach folder,libexec share share/cmake,"$(dest)/$(folder)/sycl-cc")
	rm -f $(foreach name,sycl-cc $(ALIASES),"$(dest)/bin/$(name)" "$(dest)/share/man/man1/$(name).1")
	rm -f $(foreach page,$(installed_pages),"$(dest)/$(call page_path,$(page))")
	rm -f $(foreach name,sycl-cc sycl-c++,"$(dest)/$(bash_completions)/$(name)")
	rm -f "$(dest)/share/zsh/site-functions/_sycl-cc"

dist:
	mkdir -p $(BUILD)
	tar -czf $(BUILD)/$(dist_name).tar.gz --sort=name --owner=0 --group=0 --numeric-owner \
		--transform 's,^,$(dist_name)/,S' $(dist_files)

# Built from the tarball in an environment of its own, so that this make's variables stay out.
deb: dist
	rm -rf $(BUILD)/deb
	mkdir $(BUILD)/deb
	tar -xzf $(BUILD)/$(dist_name).tar.gz -C $(BUILD)/deb
	cp -r configs/packaging/debian $(deb_tree)/
	printf 'sycl-cc (%s) unstable; urgency=medium\n\n  * Package of sycl-cc %s.\n\n -- %s  %s\n' \
		$(VERSION) $(VERSION) "$$(sed -n 's/^Maintainer: //p' $(deb_tree)/debian/control)" \
		"$$(date -R $${SOURCE_DATE_EPOCH:+-d @$$SOURCE_DATE_EPOCH})" >$(deb_tree)/debian/changelog
	cd $(deb_tree) && env -i PATH=/usr/bin:/bin DEB_BUILD_OPTIONS="$$DEB_BUILD_OPTIONS" \
		dpkg-buildpackage --build=binary --no-sign
	mv $(BUILD)/deb/sycl-cc_$(VERSION)_*.deb $(BUILD)/
