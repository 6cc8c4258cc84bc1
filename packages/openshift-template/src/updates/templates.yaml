TemplateInstance: { immutable: [spec.template, spec.secret] }
